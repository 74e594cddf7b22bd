package dev.queueautoscale.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkingDirectoryTest {
  @Test
  void aPathUnderTheReleaseGoesThroughTheLinkThatWasEntered(@TempDir Path temporary)
      throws IOException {
    Path shop = temporary.toRealPath();
    Path release = Files.createDirectories(shop.resolve("releases/1"));
    Path config = Files.createDirectory(release.resolve("config"));
    Path current = Files.createSymbolicLink(shop.resolve("current"), release);
    var entered = new WorkingDirectory(config, current + "/config");

    assertThat(entered.throughLinks(config.resolve("c.yaml")))
        .isEqualTo(current.resolve("config/c.yaml"));
    assertThat(entered.throughLinks(release)).isEqualTo(current);
    assertThat(entered.throughLinks(shop.resolve("releases/2")))
        .isEqualTo(shop.resolve("releases/2"));
    assertThat(new WorkingDirectory(shop, current.toString()).throughLinks(release))
        .isEqualTo(release);
  }
}
