/** Links in HLS playlists. */
@NullMarked
package org.harrow.extract.hls;

import org.jspecify.annotations.NullMarked;
