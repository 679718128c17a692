package io.poolscope.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.harness.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WeakTableTest {
  @Test
  void racingWritersAgreeOnOneValueForEachKeyWhileItIsSwept() {
    WeakTable<Integer> table = new WeakTable<>();
    List<Object> keys = Stream.generate(Object::new).limit(30_000).toList();
    List<List<Integer>> seen =
        IntStream.range(0, 3)
            .mapToObj(
                writer ->
                    CompletableFuture.supplyAsync(
                        () -> keys.stream().map(key -> table.putIfAbsent(key, writer)).toList(),
                        task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();

    assertThat(seen).containsOnly(keys.stream().map(table::get).toList());
    assertThat(table.size()).isEqualTo(keys.size());
  }

  @Test
  void comparesByIdentityAndLetsGoOfCollectedKeys() {
    WeakTable<String> table = new WeakTable<>();
    List<String> kept = new ArrayList<>();
    table.putIfAbsent(kept, "kept");
    table.putIfAbsent(new ArrayList<>(), "equal, but dropped");

    Child.eventually()
        .until(
            () -> {
              System.gc();
              return table.sweep() && table.size() == 1;
            });
    assertThat(table.get(kept)).isEqualTo("kept");
  }
}
