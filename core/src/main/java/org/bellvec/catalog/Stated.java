package org.bellvec.catalog;

import java.util.List;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.structured.ProblemBuilder;
import org.bellvec.structured.StructuredProblem;

/** A built-in family that is stated as a user would state it. */
record Stated(String example, List<String> keys, StructuredProblem problem)
        implements ModelProvider, StructuredProblem {
    static final Stated SAVINGS =
            new Stated("savings:wealth=150,incomes=7", List.of("wealth", "incomes"), new Savings());
    static final Stated PERISHABLE = new Stated("perishable:life=2", List.of("life"), new Perishable());
    static final Stated SERVICE = new Stated("service:capacity=50", List.of("capacity"), new Service());

    static final Stated BATTERY = new Stated(
            "battery:capacity=100,prices=15,winds=11", List.of("capacity", "prices", "winds"), new Battery());
    static final Stated FLEET = new Stated("fleet:machines=5,setup=40", List.of("machines", "setup"), new Fleet());
    static final Stated WARD = new Stated("ward:beds=40", List.of("beds"), new Ward());

    @Override
    public String name() {
        return example.substring(0, example.indexOf(':'));
    }

    @Override
    public void define(ProblemBuilder builder) {
        problem.define(builder);
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        return toModel(parameters, options);
    }
}
