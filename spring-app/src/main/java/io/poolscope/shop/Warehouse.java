package io.poolscope.shop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** The work that Spring runs in the background. */
@Service
public class Warehouse {
  private final AtomicLong stock = new AtomicLong();
  private final AtomicLong receipts = new AtomicLong();

  @Async
  public CompletableFuture<Long> reserve() {
    return CompletableFuture.completedFuture(stock.decrementAndGet());
  }

  @Async("mailExecutor")
  public void sendReceipt() {
    receipts.incrementAndGet();
  }

  @Scheduled(fixedRate = 200)
  public void restock() {
    stock.addAndGet(100);
  }

  @Scheduled(cron = "* * * * * *")
  public void closeBooks() {
    receipts.set(0);
  }
}
