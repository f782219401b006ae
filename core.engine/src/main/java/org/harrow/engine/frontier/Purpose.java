package org.harrow.engine.frontier;

import org.harrow.api.control.Launch;

/** Why a launch is opened. */
public enum Purpose {
    CRAWL,
    /** See {@link Launch.Mode#PATCH}. */
    PATCH,
    /** Only to answer questions; nothing is queued or fetched. */
    INSPECT
}
