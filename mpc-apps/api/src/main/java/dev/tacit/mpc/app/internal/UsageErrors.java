package dev.tacit.mpc.app.internal;

import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, without quoting a stray word that may be a secret. */
public final class UsageErrors {
    private UsageErrors() {}

    /** Returns the message for the user. */
    public static String describe(ParameterException e) {
        if (e instanceof MissingParameterException missing
                && String.valueOf(e.getMessage()).contains(" but found ")) {
            return (missing.getMissing().get(0) instanceof OptionSpec option ? option.longestName() : "a parameter")
                    + " needs a value";
        }
        if (!(e instanceof UnmatchedArgumentException stray)
                || stray.getUnmatched().isEmpty()) {
            return String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
        }
        String first = stray.getUnmatched().get(0);
        if (first.matches("(?s)--?\\p{Alpha}.*")) {
            return "there is no option " + first.replaceFirst("(?s)[^-\\p{Alpha}].*", "");
        }
        return e.getCommandLine().getSubcommands().isEmpty()
                ? "a word belongs to no option; give each value its own option, and quote one that has blanks"
                : "there is no command " + first;
    }
}
