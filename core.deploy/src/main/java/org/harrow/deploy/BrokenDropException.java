package org.harrow.deploy;

/** Why a dropped file cannot run, in one line that the operator can act on. */
final class BrokenDropException extends Exception {
    private static final long serialVersionUID = 1;

    /** What could mend the drop. */
    enum Remedy {
        /** Only another file under this name. */
        REPLACEMENT,
        /** The rest of the file, if it is still being copied. */
        PATIENCE,
        /** Another bundle that supplies what this one lacks. */
        OTHER_BUNDLE
    }

    private final Remedy remedy;

    BrokenDropException(String problem) {
        this(problem, Remedy.REPLACEMENT);
    }

    /** It takes no cause: a plug-in's exception would keep the plug-in's class loader alive. */
    BrokenDropException(String problem, Remedy remedy) {
        super(problem);
        this.remedy = remedy;
    }

    String problem() {
        return String.valueOf(getMessage());
    }

    Remedy remedy() {
        return remedy;
    }
}
