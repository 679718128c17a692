package io.poolscope.store;

import io.poolscope.export.Json;
import io.poolscope.log.Log;
import io.poolscope.model.Recording;
import io.poolscope.model.Snapshot;
import io.poolscope.options.Options;
import io.poolscope.thread.Daemons;
import io.poolscope.thread.ExitHook;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes the dump once, when the JVM exits or the agent is detached: whole or not at all. */
public final class DumpFile implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 10_000;

  private final FileName name;
  private final Log log;
  private final Recording recording;
  private final long pid;
  private final long patienceMillis;
  private final AtomicBoolean begun = new AtomicBoolean();
  private final ExitHook atExit;
  private volatile boolean warned;

  DumpFile(FileName name, Log log, Recording recording, long pid, long patienceMillis) {
    this.name = name;
    this.log = log;
    this.recording = recording;
    this.pid = pid;
    this.patienceMillis = patienceMillis;
    this.atExit =
        new ExitHook(
            "dump",
            new Runnable() {
              @Override
              public void run() {
                writeInTime();
              }
            });
  }

  /** Null if no dump is wanted. */
  public static @Nullable DumpFile atExit(Options options, Log log, Recording recording, long pid) {
    String pattern = options.dump();
    if (pattern == null) {
      return null;
    }
    DumpFile dump = new DumpFile(FileName.of(pattern, pid), log, recording, pid, PATIENCE_MILLIS);
    try {
      dump.name.checkWritable(pid);
    } catch (IOException | SecurityException unwritable) {
      // The application may yet make the folder, so the hook is added all the same.
      dump.warnOnce(Causes.of(unwritable));
    }
    dump.atExit.add();
    return dump;
  }

  /** Writes the dump now instead of at exit. */
  @Override
  public void close() {
    atExit.remove();
    writeInTime();
  }

  /** On a thread of its own, which a stuck disk can keep without keeping the JVM. */
  private void writeInTime() {
    if (begun.compareAndSet(false, true)) {
      Thread writer = Daemons.create("dump", this::writeOrWarn);
      writer.start();
      if (!Daemons.awaitEnd(writer, patienceMillis)) {
        warnOnce("gave up waiting for it after " + patienceMillis + " ms");
      }
    }
  }

  private void writeOrWarn() {
    try {
      name.checkWritable(pid);
      Path written = write(recording.dump());
      if (written.equals(name.numbered(0).toPath())) {
        log.debug("wrote the dump to " + written);
      } else {
        log.info("wrote the dump to " + written + ", since " + name + " exists");
      }
    } catch (Throwable failure) {
      warnOnce(Causes.of(failure));
    }
  }

  private Path write(Snapshot dump) throws IOException {
    Path scratch = name.scratch(pid).toPath();
    FileName.createPrivate(scratch);
    try {
      try (FileOutputStream out = new FileOutputStream(scratch.toFile())) {
        Json.write(dump, out, true);
        out.write('\n');
        out.getFD().sync();
      }
      for (int number = 0; ; number++) {
        Path target = name.numbered(number).toPath();
        if (publish(scratch, target)) {
          return target;
        }
      }
    } finally {
      Files.deleteIfExists(scratch);
    }
  }

  /** A link appears whole and fails on a taken name in one step, even when two JVMs race for it. */
  private static boolean publish(Path scratch, Path target) throws IOException {
    try {
      try {
        Files.createLink(target, scratch);
      } catch (FileSystemException | UnsupportedOperationException takenOrNoLinksHere) {
        Files.move(scratch, target);
      }
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  private void warnOnce(String cause) {
    if (!warned) {
      warned = true;
      log.warn("cannot write the dump " + name + ": " + cause);
    }
  }
}
