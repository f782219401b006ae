package org.harrow.api.plugin;

/** The statuses of crawl.log that are not HTTP's. The numbers are Heritrix's. */
public final class Status {
    public static final int DNS_SUCCESS = 1;
    public static final int UNTRIED = 0;
    public static final int UNRESOLVABLE = -1;
    public static final int CONNECT_FAILED = -2;
    public static final int CONNECTION_LOST = -3;
    public static final int TIMEOUT = -4;
    public static final int RUNTIME_EXCEPTION = -5;
    public static final int DNS_PREREQUISITE_FAILED = -6;
    public static final int UNFETCHABLE = -7;
    public static final int ROBOTS_PREREQUISITE_FAILED = -61;
    public static final int OTHER_PREREQUISITE_FAILED = -62;
    public static final int PREREQUISITE_UNSCHEDULABLE = -63;
    /** Cut as part of a crawler trap; Heritrix reserves the number for chaff. */
    public static final int TRAP = -4000;

    public static final int OUT_OF_SCOPE = -5000;
    public static final int BLOCKED_BY_USER = -5001;
    public static final int BLOCKED_BY_PROCESSOR = -5002;
    public static final int OVER_QUOTA = -5003;
    public static final int DELETED_BY_USER = -6000;
    public static final int ROBOTS_EXCLUDED = -9998;

    private Status() {}

    /** Whether the URI was left alone on purpose, rather than fetched or failed. */
    public static boolean isDisregard(int status) {
        return status <= TRAP;
    }
}
