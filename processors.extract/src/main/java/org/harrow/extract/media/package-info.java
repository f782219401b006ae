/** Links in playlists and PDF. */
@NullMarked
package org.harrow.extract.media;

import org.jspecify.annotations.NullMarked;
