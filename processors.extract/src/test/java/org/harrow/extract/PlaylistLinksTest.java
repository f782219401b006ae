package org.harrow.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PlaylistLinksTest extends Extraction {
    @Test
    void everythingAPlayerLoadsIsAnEmbed() throws IOException {
        assertThat(links("application/vnd.apple.mpegURL", """
                        #EXTM3U
                        #EXT-X-MEDIA:TYPE=AUDIO,NAME="a,URI=",URI="audio.m3u8"
                        #EXT-X-MAP:URI="init.mp4"\r
                        #EXT-X-CONTENT-STEERING:SERVER-URI="no"
                        # URI="no"

                        #EXTINF:4.0,
                        /video/1.ts?t=1\r
                        """))
                .containsExactly("E /d/audio.m3u8", "E /d/init.mp4", "E /video/1.ts?t=1");
    }

    @Test
    void aMessageInPlaceOfAPlaylistGivesNothing() throws IOException {
        assertThat(links("audio/x-mpegurl", "Stream offline\nTry later")).isEmpty();
    }
}
