package org.harrow.commands;

import java.util.function.Function;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;

/** A command that is no more than its usage and a function. */
record Action(Usage usage, Function<Arguments, Result> body) implements Command {
    @Override
    public Result run(Arguments arguments) {
        return body.apply(arguments);
    }

    /** The same under another name. */
    Action alias(String name) {
        return new Action(
                new Usage(name, "The same as " + usage.name() + ".", usage.onJob(), usage.parameters()), body);
    }
}
