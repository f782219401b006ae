package org.harrow.seeds.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.harrow.api.settings.Secret;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasswordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db:5432/x?user=me@corp&password=%s&ssl=true | p;w%40d
            jdbc:postgresql://db/x?sslpassword=%s                         | pw0
            jdbc:h2:./x;USER=me;PASSWORD=%s;MODE=MySQL                    | p&w
            jdbc:sqlserver://db:1433;password=%s;encrypt=true             | {p;w}}d}
            jdbc:mysql://me:%s@db:3306/x                                  | p@w/d
            jdbc:oracle:thin:me/%s@//db:1521/x                            | pw0
            """)
    void masksEachSpellingInTheUrlAndInMessages(String form, String password) {
        String url = form.formatted(password);
        assertThat(JdbcSettings.URL.type().mask(url)).isEqualTo(form.formatted(Secret.MASK));
        assertThat(Passwords.maskText("bad " + password + " or other", url, "other"))
                .isEqualTo("bad " + Secret.MASK + " or " + Secret.MASK);
    }
}
