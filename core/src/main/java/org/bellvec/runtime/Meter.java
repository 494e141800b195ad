package org.bellvec.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Adds up the work of one call, in the units of {@link Cost}, under the name of the part that did it. It serves one thread. */
public final class Meter {
    /** What a part has done so far. */
    public record Reading(String name, long runs, double work) {}

    private static final class Account {
        long runs;
        double work;
    }

    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private Account current = account("preparation");
    private double total;

    public Meter() {
        current.runs = 1;
    }

    private Account account(String name) {
        return accounts.computeIfAbsent(name, _ -> new Account());
    }

    /** Runs a part once. It pays for all that is charged meanwhile, except by the parts that it runs. */
    public <T> T get(String name, Supplier<T> part) {
        Account outer = current;
        current = account(name);
        current.runs++;
        try {
            return part.get();
        } finally {
            current = outer;
        }
    }

    /** The same for a part without a result. */
    public void run(String name, Runnable part) {
        account(name).runs++;
        resume(name, part);
    }

    /** Goes on with a part's latest run. */
    public void resume(String name, Runnable part) {
        Account outer = current;
        current = account(name);
        try {
            part.run();
        } finally {
            current = outer;
        }
    }

    public void charge(double work) {
        current.work += work;
        total += work;
    }

    /** Takes on work that was counted apart. */
    public void add(Meter other) {
        other.accounts.forEach((name, theirs) -> {
            Account own = account(name);
            own.runs += theirs.runs;
            own.work += theirs.work;
        });
        total += other.total;
    }

    public double total() {
        return total;
    }

    /** The parts that did any work, in the order that they first ran. */
    public List<Reading> readings() {
        List<Reading> readings = new ArrayList<>();
        accounts.forEach((name, account) -> {
            if (account.work > 0) {
                readings.add(new Reading(name, account.runs, account.work));
            }
        });
        return readings;
    }
}
