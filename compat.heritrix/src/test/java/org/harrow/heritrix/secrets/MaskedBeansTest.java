package org.harrow.heritrix.secrets;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.UnaryOperator;
import org.harrow.api.control.RefusedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskedBeansTest {
    private static final String FIRST = login("a", "<property value='one-s3cret' name='password'/>");
    private static final String SECOND = login("b", "<property value='two-s3cret' name='password'/>");
    private static final String FILE = """
            <beans xmlns:p="http://www.springframework.org/schema/p">
             <bean class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
              <property name="properties"><value>
            metadata.description=Größe
            fetchHttp.httpProxyPassword = proxy-s3cret
              </value></property>
             </bean>
             <bean id="metadata" class="org.archive.modules.CrawlMetadata"/>
             <bean id="fetchHttp" class="org.archive.modules.fetcher.FetchHTTP"/>
             <bean class="org.archive.modules.FetchChain"><property name="processors" ref="fetchHttp"/></bean>
             <bean class="org.archive.modules.seeds.TextSeedModule"><property name="textSource">
              <bean class="org.archive.spring.ConfigString"><property name="value"><value>
               https://me:seed-s3cret@example.org/
              </value></property></bean>
             </property></bean>
             <!-- <property name="password" value="old-s3cret"/> -->
             %s
             %s
             %s
             <bean id="idle" class="org.archive.modules.fetcher.FetchFTP" p:password="ftp-s3cret"/>
             <bean id="form" class="org.archive.modules.credential.HtmlFormCredential">
              <property name="formItems"><map>
               <entry key="pin" value="form-s3cret"/>
               <!-- <entry key="pin" value="last-s3cret"/> -->
               <entry key="token" value="env:TOKEN"/>
              </map></property>
              <property name="domain" value="club.example"/>
             </bean>
             <bean class="org.archive.modules.credential.CredentialStore"><property name="credentials"><list>
              <ref bean="a"/><ref bean="b"/><ref bean="c"/><ref bean="form"/>
             </list></property></bean>
            </beans>
            """.formatted(
            FIRST, SECOND, login("c", "<property name=\"password\"><value><![CDATA[<&s3cret]]></value></property>"));

    private final MaskedBeans beans = new MaskedBeans("job.cxml", FILE.getBytes(UTF_8));

    @Test
    void showsAllButTheSecrets() {
        assertThat(new String(beans.shown(), UTF_8))
                .isEqualTo(FILE.replace("<![CDATA[<&s3cret]]>", "********").replaceAll("\\w+-s3cret", "********"));
    }

    @Test
    void anEditKeepsTheSecrets() {
        UnaryOperator<String> edit = text -> text.replace("Größe", "Maß\nmetadata.operator=Library")
                .replace("   https://me", "   https://example.net/\n   https://me")
                .replaceFirst("<!-- <property.*-->", "");

        assertThat(restored(text -> text)).isEqualTo(FILE);
        assertThat(restored(edit)).isEqualTo(edit.apply(FILE));
    }

    @Test
    void aMaskStandsForNothingInAnotherPlace() {
        assertRefused(text -> text.replace("Größe\n", ""));
        assertRefused(text -> text.replace("@example.org", "@example.net"));
        assertRefused(text -> text.replace("<beans ", "<!-- password=******** --><beans "));
    }

    @Test
    void twoLoginsCannotSwapPasswords() {
        String first = FIRST.replace("one-s3cret", "********");

        assertRefused(text -> text.replace(first, "").replace("</beans>", first + "</beans>"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<beans><bean><property name='pass&#119;ord' value='s3cret'/></bean></beans>",
                "<beans><bean><property name='password' value='s3cret/></bean></beans>"
            })
    void whatCannotBeMaskedIsWithheld(String file) {
        assertThatThrownBy(() -> new MaskedBeans("job.cxml", file.getBytes(UTF_8)))
                .hasMessageContaining("cannot be masked");
    }

    @Test
    void aFileInUtf16IsWithheldIfItHasSecrets() {
        assertThatThrownBy(() -> new MaskedBeans("job.cxml", FILE.getBytes(UTF_16)))
                .hasMessageContaining("cannot be masked");
    }

    private void assertRefused(UnaryOperator<String> edit) {
        assertThatThrownBy(() -> restored(edit))
                .isInstanceOf(RefusedException.class)
                .hasMessage("job.cxml: ******** stands for a secret only where it was shown");
    }

    private String restored(UnaryOperator<String> edit) {
        return new String(
                beans.restore(edit.apply(new String(beans.shown(), UTF_8)).getBytes(UTF_8)), UTF_8);
    }

    private static String login(String id, String password) {
        return "<bean id='%s' class='org.archive.modules.credential.HttpAuthenticationCredential' p:domain='%s.example'>%s</bean>"
                .formatted(id, id, password);
    }
}
