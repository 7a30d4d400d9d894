package dev.clove;

import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** Runs on a clock that only the job moves. */
class WarmUpTest {
  private long now;
  private int runs;
  private int coldInARun = 50;

  private Duration warmUp(IntUnaryOperator timeOfRun, int coldRuns, long patience, long limit) {
    return new WarmUp(() -> (long) coldInARun * Math.min(runs, coldRuns), () -> now)
        .run(
            () -> {
              int time = timeOfRun.applyAsInt(runs++);
              now += time;
              return ofNanos(time);
            },
            ofNanos(patience),
            ofNanos(limit));
  }

  @Test
  void theBestTimeMustStandForThreeRuns() {
    assertThat(warmUp(run -> run < 2 ? 100 : 50, 0, 0, 9999)).isEqualTo(ofNanos(50));
    assertThat(runs).isEqualTo(6);
  }

  @Test
  void aGainWithinTheNoiseCountsForTheResultAlone() {
    assertThat(warmUp(run -> 100 - run, 0, 490, 9999)).isEqualTo(ofNanos(94));
  }

  @Test
  void startUpCodeIsWaitedOutThoughItsTimeIsSteady() {
    assertThat(warmUp(run -> run < 20 ? 100 : 10, 20, 0, 9999)).isEqualTo(ofNanos(10));
  }

  @Test
  void aSliverOfStartUpCodeIsNotWaitedFor() {
    coldInARun = 2;
    warmUp(_ -> 100, Integer.MAX_VALUE, 0, 9999);
    assertThat(runs).isEqualTo(4);
  }

  @Test
  void theLimitEndsItAfterOneRunOrMore() {
    warmUp(_ -> 100, Integer.MAX_VALUE, 0, 0);
    assertThat(runs).isOne();
    warmUp(_ -> 100, Integer.MAX_VALUE, 0, 1000);
    assertThat(runs).isEqualTo(11);
  }
}
