package org.bellvec.cli.arguments;

import picocli.CommandLine.Option;

/** The option that overrules the name of a model's or a log's rewards. */
public final class MaximizeArgument {
    @Option(names = "--maximize", order = 8, description = "Treat rewards as gains, even if they are called costs.")
    public boolean given;

    public void refuseWith(boolean minimize) {
        if (given && minimize) {
            throw new IllegalArgumentException("give --minimize or --maximize, not both");
        }
    }
}
