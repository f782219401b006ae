/** The storage under the seen set: a map from fingerprints to small values that stays fast far beyond memory. */
@NullMarked
package org.harrow.engine.frontier.seen;

import org.jspecify.annotations.NullMarked;
