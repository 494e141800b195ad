module org.example {
    requires org.bellvec.io;
    requires org.bellvec.linear;

    provides org.bellvec.learning.AgentProvider with
            org.example.Threshold.Provider;
}
