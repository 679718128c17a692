package io.poolscope.demo.launch;

import io.poolscope.demo.Run;
import io.poolscope.demo.faults.Backlog;
import io.poolscope.demo.faults.BlockedForkJoin;
import io.poolscope.demo.faults.BlockedLoop;
import io.poolscope.demo.faults.BlocksExit;
import io.poolscope.demo.faults.CancelledPileup;
import io.poolscope.demo.faults.Churn;
import io.poolscope.demo.faults.ConsumerDied;
import io.poolscope.demo.faults.Crashes;
import io.poolscope.demo.faults.Explosion;
import io.poolscope.demo.faults.IdleSpin;
import io.poolscope.demo.faults.Leak;
import io.poolscope.demo.faults.MaxUnreachable;
import io.poolscope.demo.faults.Oversized;
import io.poolscope.demo.faults.PeriodicDied;
import io.poolscope.demo.faults.PinnedCarriers;
import io.poolscope.demo.faults.Rejected;
import io.poolscope.demo.faults.StartFailed;
import io.poolscope.demo.faults.Starvation;
import io.poolscope.demo.faults.Stranded;
import io.poolscope.demo.faults.Swallowed;
import io.poolscope.demo.faults.Unpooled;
import io.poolscope.demo.healthy.DistantTimers;
import io.poolscope.demo.healthy.EndlessConsumers;
import io.poolscope.demo.healthy.GrowBeforeQueueing;
import io.poolscope.demo.healthy.HandledFailures;
import io.poolscope.demo.healthy.NotChurn;
import io.poolscope.demo.healthy.ShortLivedPools;
import io.poolscope.demo.healthy.Steady;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The catalogue of scenarios: the faults first, then the healthy workloads. */
public enum Scenario {
  CHURN(
      "thread-churn",
      "order-worker",
      Churn::betweenBursts,
      "Threads retire between bursts, and start again for the next"),
  CHURN_CORE_TIMEOUT(
      "thread-churn",
      "actor-dispatcher",
      Churn::belowCoreSize,
      "Sixteen core threads keep timing out, where one would do"),
  CHURN_SINGLE(
      "thread-churn",
      "cache-cleanup",
      Churn::ofOneThread,
      "With no keep-alive, every task gets a new thread"),
  CRASHES(
      "worker-died", "csv-import", Crashes::start, "One task in ten throws and kills its worker"),
  CONSUMER_DIED(
      "worker-died",
      "inbox-consumer",
      ConsumerDied::start,
      "A consumer loop throws once and is gone for good"),
  START_FAILED_THROWS(
      "worker-start-failed",
      "query-runner",
      StartFailed::factoryThrows,
      "The thread factory works once, then throws"),
  START_FAILED_NULL(
      "worker-start-failed",
      "split-loader",
      StartFailed::factoryReturnsNull,
      "The thread factory works once, then returns null"),
  START_FAILED_OOM(
      "worker-start-failed",
      "exchange-client",
      StartFailed::outOfNativeThreads,
      "After the first thread, starting one throws OutOfMemoryError"),
  SWALLOWED_SUBMIT(
      "swallowed-exception",
      "mail-sender",
      Swallowed::bySubmit,
      "Submitted tasks throw, and nobody reads their futures"),
  SWALLOWED_ASYNC(
      "swallowed-exception",
      "webhook-sender",
      Swallowed::byRunAsync,
      "runAsync tasks throw, and nobody handles it"),
  PERIODIC_DIED(
      "periodic-task-died",
      "lease-renewer",
      PeriodicDied::start,
      "A periodic task throws once and never runs again"),
  LEAK("pool-leak", "report-export", Leak::start, "Twenty new pools a second, none shut down"),
  BLOCKS_EXIT(
      "blocks-exit",
      "schema-migration",
      BlocksExit::start,
      "main returns, but idle workers hold the JVM open"),
  MAX_UNREACHABLE(
      "max-unreachable",
      "document-indexer",
      MaxUnreachable::start,
      "An unbounded queue keeps a pool of up to eight at one"),
  BACKLOG(
      "backlog",
      "payment-settler",
      Backlog::start,
      "Tasks arrive five times as fast as they finish"),
  EXPLOSION(
      "thread-explosion",
      "rpc-handler",
      Explosion::start,
      "Calls hang, and a cached pool gives each a thread"),
  STARVATION_GET(
      "starvation",
      "search-shard",
      Starvation::inGet,
      "Every worker waits in get for a task of its own pool"),
  STARVATION_JOIN(
      "starvation",
      "topic-lookup",
      Starvation::inJoin,
      "Every worker waits in join for a task of its own pool"),
  STARVATION_TWO_POOLS(
      "starvation", "checkout", Starvation::acrossTwoPools, "Two pools wait for each other"),
  STRANDED_QUEUE(
      "stranded-task",
      "segment-merger",
      Stranded::inTheQueue,
      "A task is put straight into the queue of a pool with no worker"),
  STRANDED_TIMER(
      "stranded-task",
      "device-poller",
      Stranded::behindAnEndlessTask,
      "A timer is overdue behind an endless task"),
  REJECTED(
      "tasks-rejected",
      "stream-load",
      Rejected::start,
      "A full pool silently drops three tasks in five"),
  IDLE_SPIN(
      "idle-spin",
      "election-timer",
      IdleSpin::start,
      "A scheduler with core size 0 spins while it waits"),
  CANCELLED_PILEUP(
      "cancelled-pileup",
      "deadline-timer",
      CancelledPileup::start,
      "Cancelled timers fill a scheduler's queue"),
  OVERSIZED(
      "oversized", "admin-http", Oversized::start, "A hundred workers, of which two are ever busy"),
  UNPOOLED(
      "unpooled-threads",
      "event-forwarder",
      Unpooled::start,
      "Two hundred threads a second, outside any pool"),
  BLOCKED_FORKJOIN(
      "forkjoin-blocked",
      "price-calculator",
      BlockedForkJoin::start,
      "Blocking calls fill a ForkJoin pool"),
  BLOCKED_LOOP(
      "event-loop-blocked",
      "gateway-loop",
      BlockedLoop::start,
      "A Netty event loop waits for five seconds"),
  PINNED_CARRIERS(
      "carriers-pinned",
      "virtual-thread-scheduler",
      PinnedCarriers::start,
      "Virtual threads wait inside synchronized (JDK 21 to 23)"),
  HEALTHY(null, "api-handler", Steady::start, "Four workers under a steady load"),
  OCCASIONAL_THREAD(
      null,
      "connection-adder",
      NotChurn::occasionalThread,
      "A thread starts every few seconds and retires"),
  ONE_BURST(null, "cache-warmer", NotChurn::oneBurst, "One burst, then a wave of keep-alive exits"),
  FILLING_POOL(
      null,
      "upload-receiver",
      NotChurn::fillingToCoreSize,
      "A large fixed pool adds a thread per task until it is full"),
  ENDLESS_CONSUMERS(
      null,
      "event-listener",
      EndlessConsumers::start,
      "An endless task on every worker, and nothing queued"),
  HANDLED_FAILURES(
      null,
      "geocoder",
      HandledFailures::start,
      "Futures that fail and are read, handled or cancelled"),
  DISTANT_TIMERS(
      null, "reminder-timer", DistantTimers::start, "Thousands of timers that are not yet due"),
  SHORT_LIVED_POOLS(
      null, "archive-unpacker", ShortLivedPools::start, "A new pool every second, each shut down"),
  GROW_BEFORE_QUEUEING(
      null,
      "web-exec",
      GrowBeforeQueueing::start,
      "A queue that refuses, and a handler that queues after all");

  private final @Nullable String rule;
  private final String threadPrefix;
  private final Consumer<Run> workload;
  private final String description;

  Scenario(@Nullable String rule, String threadPrefix, Consumer<Run> workload, String description) {
    this.rule = rule;
    this.threadPrefix = threadPrefix;
    this.workload = workload;
    this.description = description;
  }

  /** Finds a scenario by its name on the command line. */
  public static Scenario named(String id) {
    return Arrays.stream(values())
        .filter(scenario -> scenario.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no scenario '" + id + "'. Give 'list' to see them all."));
  }

  /** Its name on the command line. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String description() {
    return description;
  }

  /** The rule that should fire unless the scenario is cured; empty for a healthy one. */
  public Optional<String> rule() {
    return Optional.ofNullable(rule);
  }

  /** Whether it needs a scheduler, which the bundled pool is not. */
  public boolean jdkOnly() {
    return EnumSet.of(PERIODIC_DIED, STRANDED_TIMER, IDLE_SPIN, CANCELLED_PILEUP, DISTANT_TIMERS)
        .contains(this);
  }

  /** How the names of its workers begin, and those of no other scenario. */
  public String threadPrefix() {
    return threadPrefix;
  }

  /** Sets the workload going, and returns at once. */
  void start(Run run) {
    workload.accept(run);
  }
}
