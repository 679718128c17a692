package io.poolscope.shop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The shop's endpoints. */
@RestController
class Orders {
  private final Warehouse warehouse;
  private final Executor pricing;

  Orders(Warehouse warehouse, @Qualifier("pricing") Executor pricing) {
    this.warehouse = warehouse;
    this.pricing = pricing;
  }

  /** Touches only the server's own pool. */
  @GetMapping("/ping")
  String ping() {
    return "pong";
  }

  /** Touches every pool but the scheduler. */
  @GetMapping("/order")
  String order() {
    CompletableFuture<Long> left = warehouse.reserve();
    CompletableFuture<Long> price = CompletableFuture.supplyAsync(() -> 42L, pricing);
    long tax = LongStream.range(0, 1000).parallel().map(cents -> cents % 7).sum();
    warehouse.sendReceipt();
    return left.thenCombine(price, (stock, net) -> stock + " left at " + (net + tax)).join();
  }

  /** Holds its thread, as a call to a service that is down would. */
  @GetMapping("/supplier")
  String askSupplier() throws InterruptedException {
    Thread.sleep(60_000);
    return "no answer";
  }
}
