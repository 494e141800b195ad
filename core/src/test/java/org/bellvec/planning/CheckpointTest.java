package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.DoubleBuffer;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final Model GRID = Catalog.create("grid:size=30");

    /** Dies, as a killed process would, just after its last allowed save. */
    private static final class Store implements CheckpointStore {
        Checkpoint latest;
        int savesLeft = Integer.MAX_VALUE;

        @Override
        public Optional<Checkpoint> load() {
            return Optional.ofNullable(latest);
        }

        @Override
        public void save(Checkpoint checkpoint) throws IOException {
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
            DoubleBuffer copy = DoubleBuffer.allocate(checkpoint.values().remaining())
                    .put(checkpoint.values())
                    .flip();
            latest = new Checkpoint(checkpoint.problem(), checkpoint.step(), checkpoint.error(), copy);
            if (--savesLeft == 0) {
                throw new IOException("killed");
            }
        }
    }

    private final Store store = new Store();
    private final SolveOptions plain =
            SolveOptions.defaults().withMethod(Method.VALUE_ITERATION).withFirstStepOnly(true);

    @Test
    void aKilledDiscountedSolveGoesOnFromWhereItWas() {
        Criterion criterion = Criterion.discounted(0.99).minimized();
        SolveOptions options = plain.withCheckpoints(store, Duration.ZERO);
        Solution unbroken = Planner.solve(GRID, criterion, plain);
        store.savesLeft = 40;
        assertThatThrownBy(() -> Planner.solve(GRID, criterion, options)).isInstanceOf(UncheckedIOException.class);
        Solution resumed = Planner.solve(GRID, criterion, options);
        assertThat(resumed.iterations()).isEqualTo(unbroken.iterations() - 40);
        assertThat(resumed.values()).isEqualTo(unbroken.values());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 25, 50})
    void aKilledHorizonGoesOnFromItsStep(int saves) {
        Criterion criterion = Criterion.finiteHorizon(50);
        SolveOptions options = plain.withCheckpoints(store, Duration.ZERO);
        Solution unbroken = Planner.solve(GRID, criterion, plain);
        store.savesLeft = saves;
        assertThatThrownBy(() -> Planner.solve(GRID, criterion, options)).isInstanceOf(UncheckedIOException.class);
        Solution resumed = Planner.solve(GRID, criterion, options);
        assertThat(resumed.iterations()).isEqualTo(51 - saves);
        assertThat(resumed.values()).isEqualTo(unbroken.values());
        assertThat(resumed.errorBound()).isEqualTo(unbroken.errorBound());
        assertThat(resumed.q(0, 870, 1)).isEqualTo(unbroken.q(0, 870, 1));
    }

    static Stream<Criterion> otherCriteria() {
        BitSet corner = new BitSet();
        corner.set(62);
        return Stream.of(
                Criterion.reach(corner, 50),
                Criterion.reach(corner, 50).robust(0.1),
                Criterion.finiteHorizon(50).robust(0.1),
                Criterion.discounted(0.9).robust(0.1),
                Criterion.discountedAtRate(0.5));
    }

    @ParameterizedTest
    @MethodSource("otherCriteria")
    void whateverSweepsGoesOnFromWhereItWas(Criterion criterion) {
        Model model = criterion.query.discountRate() > 0 ? queue() : GRID;
        SolveOptions options = plain.withCheckpoints(store, Duration.ZERO);
        Solution unbroken = Planner.solve(model, criterion, plain);
        store.savesLeft = 20;
        assertThatThrownBy(() -> Planner.solve(model, criterion, options)).isInstanceOf(UncheckedIOException.class);
        Solution resumed = Planner.solve(model, criterion, options);
        assertThat(resumed.iterations()).isBetween(unbroken.iterations() - 20, unbroken.iterations() - 19);
        assertThat(resumed.values()).isEqualTo(unbroken.values());
        Criterion other = model.uniformRate().isEmpty() ? criterion.robust(0.2) : Criterion.discountedAtRate(0.25);
        assertThatThrownBy(() -> Planner.solve(model, other, options)).hasMessageContaining("another problem");
    }

    private static Model queue() {
        RateModelBuilder builder = RateModelBuilder.of(20, 1);
        for (int length = 0; length < 19; length++) {
            builder.transition(length, 0, length + 1, 1, length).transition(length + 1, 0, length, 2, 0);
        }
        return builder.build();
    }

    @Test
    void anInterruptSavesAndKeepsItsFlag() {
        SolveOptions options = plain.withCheckpoints(store, Duration.ofDays(1));
        Thread.currentThread().interrupt();
        Solution stopped = Planner.solve(GRID, Criterion.discounted(0.99), options);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(store.latest.values().get(0)).isEqualTo(-1);
    }

    @Test
    void anotherProblemIsRefused() {
        SolveOptions options = plain.withCheckpoints(store, Duration.ZERO);
        String name = "garnet:states=50,actions=2,branching=2,seed=";
        Criterion criterion = Criterion.finiteHorizon(5);
        Planner.solve(Catalog.create(name + 1), criterion, options);
        double[] ones = DoubleStream.generate(() -> 1).limit(50).toArray();
        for (Criterion other : List.of(
                Criterion.finiteHorizon(6),
                criterion.minimized(),
                criterion.withTerminalValues(ones),
                Criterion.discounted(0.5))) {
            assertThatThrownBy(() -> Planner.solve(Catalog.create(name + 1), other, options))
                    .hasMessageContaining("another problem");
        }
        assertThatThrownBy(() -> Planner.solve(Catalog.create(name + 2), criterion, options))
                .hasMessageContaining("another problem");
        Model sameRows = Catalog.create(name + 1, ModelOptions.defaults().withMatrixFree(true));
        assertThat(Planner.solve(sameRows, criterion, options).iterations()).isOne();
    }

    @Test
    void whatCannotResumeFromValuesIsRefused() {
        SolveOptions options = SolveOptions.defaults().withCheckpoints(store, Duration.ZERO);
        assertThatThrownBy(() -> Planner.solve(GRID, Criterion.finiteHorizon(5), options))
                .hasMessageContaining("first step only");
        assertThatThrownBy(() -> Planner.solve(GRID, Criterion.total(), options))
                .hasMessageContaining("checkpoint is not supported with a total");
        assertThatThrownBy(() -> Planner.evaluate(GRID, Criterion.discounted(0.5), (_, _) -> 0, options))
                .hasMessageContaining("solving");
    }
}
