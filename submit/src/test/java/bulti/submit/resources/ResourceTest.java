package bulti.submit.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /a b/c.txt#my name      | file:/a%20b/c.txt#my%20name
          /a%20b.txt              | file:/a%2520b.txt
          /c#/a.jar               | file:/c%23/a.jar
          /logs/12:/a             | file:/logs/12:/a
          file:///a%20b.txt       | file:/a%20b.txt
          hdfs://host:8020/a b#c  | hdfs://host:8020/a%20b#c
          hdfs:///lib/a?.jar      | hdfs:/lib/a%3F.jar
          https://host/a.jar?b=c  | https://host/a.jar?b=c
          """)
  void whatPeopleTypeBecomesAUri(String typed, String uri) {
    assertThat(Resource.parse(typed)).hasToString(uri);
  }

  @Property(seed = "1", tries = 300)
  void anyFileNameSurvivesASetting(
      @ForAll
          @StringLength(min = 1, max = 8)
          @Chars({'a', '2', '0', ' ', '%', ',', '?', '#', ':', '[', '{', '+', '"', 'é', '불'})
          String name) {
    Resource resource = new Resource("file", null, "/" + name, null, null);
    assertThat(resource.toString()).doesNotContain(",");
    assertThat(URI.create(resource.toString()).getPath()).isEqualTo("/" + name);
    assertThat(Resource.parse(resource.toString())).isEqualTo(resource);
  }
}
