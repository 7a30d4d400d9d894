package dev.clove.cli.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OverlapTest implements Overlap.Follower<Integer> {
  private static final List<Integer> ITEMS = IntStream.range(0, 50).boxed().toList();

  private final List<Integer> ended = new ArrayList<>();

  @Override
  public void waiting(Integer item) {}

  @Override
  public void ended(Integer item) {
    ended.add(item);
  }

  @Test
  void itemsEndInOrderThoughTheFirstWaitsForTheThird() throws IOException {
    var third = new CompletableFuture<Integer>();
    Overlap.run(
        2,
        ITEMS,
        item -> {
          if (item == 0) {
            third.join();
          } else if (item == 2) {
            third.complete(item);
          }
        },
        this);
    assertThat(ended).isEqualTo(ITEMS);
  }

  @Test
  void aFailureStopsTheRestAndAllThatBeganIsFollowed() {
    Set<Integer> begun = ConcurrentHashMap.newKeySet();
    Overlap.Work<Integer> work =
        item -> {
          begun.add(item);
          if (item == 5) {
            throw new IOException("five");
          }
        };
    assertThatThrownBy(() -> Overlap.run(3, ITEMS, work, this)).hasMessage("five");
    assertThat(ended).isSorted().hasSameElementsAs(begun).contains(5).doesNotContain(11);
  }
}
