package org.harrow.seeds.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every database. */
abstract class DatabaseContract {
    @TempDir
    Path folder;

    TestJob job;
    final JdbcSeeds module = new JdbcSeeds(DriverManager::getDriver);

    /** Points the job at the database. */
    abstract void configure() throws Exception;

    abstract void execute(String sql) throws Exception;

    @BeforeEach
    void fill() throws Exception {
        job = new TestJob(folder).set("seeds.jdbc.query", "select id, url from sites; -- all");
        configure();
        execute("""
                drop table if exists sites;
                create table sites (id int, url varchar(99), priority int, force boolean, added timestamp);
                insert into sites values (1, 'a.example', 5, false, '2020-01-01 10:00:00.25'),
                    (2, ' https://b.example/x ', null, true, '2020-01-02 10:00:00.25')
                """);
    }

    @AfterEach
    void close() {
        job.close();
    }

    @Test
    void columnsGiveOptionsAndAttributes() throws Exception {
        job.set(
                "seeds.jdbc.query",
                "select id as site_id, url, priority, force, 'host' as scope from sites order by id");
        assertThat(check()).isEmpty();
        load();
        Map<String, String> overrides = Map.of("scope.type", "host");
        assertThat(job.seeds().added())
                .containsExactly(
                        new Seed(
                                WebUrl.parse("http://a.example/"),
                                "seeds.jdbc",
                                5,
                                false,
                                "",
                                overrides,
                                Map.of("site_id", "1")),
                        new Seed(
                                WebUrl.parse("https://b.example/x"),
                                "seeds.jdbc",
                                0,
                                true,
                                "",
                                overrides,
                                Map.of("site_id", "2")));
    }

    @Test
    void reportsBadRowsOnceAndForcesOnce() throws Exception {
        execute("insert into sites (id, url, priority) values (3, null, 0), (4, 'ftp://c', 0), (5, 'd.example', 999)");
        job.set("seeds.jdbc.query", "select url as address, priority, force from sites order by id");
        load();
        load();
        assertThat(hosts()).containsExactly("a.example", "b.example", "a.example");
        assertThat(job.seeds().rejections())
                .zipSatisfy(
                        List.of("3: the column address is NULL", "4: only http", "5: http://d.example/: priority"),
                        (rejection, start) -> assertThat(rejection).startsWith("seeds.jdbc:" + start));
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "added", "url"})
    void aCursorGoesOnFromTheLastRow(String column) throws Exception {
        execute("update sites set url = 'b.example' where id = 2");
        job.set("seeds.jdbc.query", "select * from sites -- all").set("seeds.jdbc.cursor", column);
        assertThat(check()).isEmpty();
        load();
        execute("insert into sites (id, url, added) values (10, 'c.example', '2020-01-02 10:00:00.25')");
        load();
        assertThat(hosts()).containsExactly("a.example", "b.example", "c.example");
    }

    @Test
    void reportsWordsForUrlsAndAQueryWithoutRows() throws Exception {
        execute("update sites set url = 'unknown' where id = 2");
        load();
        job.set("seeds.jdbc.query", "select url from sites where id > 2");
        load();
        assertThat(hosts()).containsExactly("a.example");
        assertThat(job.seeds().rejections())
                .zipSatisfy(
                        List.of("does not look like a URL", "the query gives no rows"),
                        (rejection, words) -> assertThat(rejection).contains(words));
    }

    @Test
    void aWrongQueryIsAProblemAtBuild() {
        job.set("seeds.jdbc.query", "select url from sights");
        assertThat(check())
                .singleElement()
                .asString()
                .startsWith("seeds.jdbc.query: ")
                .containsIgnoringCase("sights");
        job.set("seeds.jdbc.query", "select id, url as address from sites");
        assertThat(check()).singleElement().asString().contains("the column id holds no URLs");
        job.set("seeds.jdbc.query", "select 'Gazette' as name, url as address from sites");
        assertThat(check()).singleElement().asString().contains("the column name holds no URLs");
        job.set("seeds.jdbc.query", "select url from sites").set("seeds.jdbc.cursor", "id");
        assertThat(check()).singleElement().asString().startsWith("seeds.jdbc.cursor: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"delete from sites", "delete from sites returning url", "drop table sites"})
    void aQueryChangesNothing(String query) throws Exception {
        job.set("seeds.jdbc.query", query);
        assertThat(check()).hasSize(1);
        job.set("seeds.jdbc.query", "select url from sites");
        load();
        assertThat(hosts()).hasSize(2);
    }

    void assertThatPollsFindNewRows() throws Exception {
        job.set("seeds.jdbc.poll", "200ms").start(module).announce(job.seeds());
        execute("insert into sites (id, url) values (3, 'c.example')");
        await().until(() -> hosts().contains("c.example"));
    }

    List<String> check() {
        return module.check(job.settings(), folder);
    }

    /** One run of the job. */
    void load() throws Exception {
        job.start(module).announce(job.seeds());
        job.close();
    }

    List<String> hosts() {
        return job.seeds().added().stream().map(seed -> seed.url().host()).toList();
    }
}
