package dev.queueautoscale.formats.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ReportPageTest {
  @Test
  void noTextBecomesMarkup() {
    String name = "\"></script><img src=x> 100%s";
    String html =
        new ReportPage(name)
            .heading(name)
            .subheading(name)
            .paragraph(name)
            .note(name)
            .table(List.of(List.of(name), List.of(name)))
            .charts(
                new ReportPage.Chart(name, List.of(1.0), List.of(2.0), 2, OptionalDouble.empty()))
            .html();
    assertThat(html)
        .contains("<td>&quot;&gt;&lt;/script&gt;&lt;img src=x&gt; 100%s</td>")
        .doesNotContain("<img")
        .containsOnlyOnce("</script>");
  }
}
