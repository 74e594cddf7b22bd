package dev.queueautoscale.sql.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.history.Levels;
import dev.queueautoscale.application.history.Slice;
import dev.queueautoscale.application.history.Usage;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.Coverage;
import dev.queueautoscale.domain.count.Pickups;
import dev.queueautoscale.domain.count.Waits;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackingTest {
  @Test
  void aRowOfTheFirstFormatStaysWhatItWas() throws SQLException {
    byte[] row =
        HexFormat.of()
            .parseHex(
                "e907"
                    + "0002030405"
                    + "06070809"
                    + "0a0b0c0d0e"
                    + "0f1011"
                    + "12131415"
                    + "160118");
    Pickups pickups = new Pickups(17, 18, 19, 20, new Waits(List.of(0L, 23L), 21));
    Counts counts = new Counts(new Coverage(9, 10, 11, 12, 13), 14, pickups, 15, 16);
    Slice slice =
        new Slice(1000, counts, new Levels(Levels.UNKNOWN, 1, 2, 3, 4), new Usage(5, 6, 7, 8));

    assertThat(Packing.slice(row)).isEqualTo(slice);
    assertThat(Packing.pack(slice)).isEqualTo(row);
  }
}
