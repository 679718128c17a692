package io.poolscope.record;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Names a task by the user's class or lambda host, looking through adapters and wrappers. */
public final class TaskTypes {
  private static final int DEEPEST = 8;

  /** Classes in these packages that hold a function are taken to wrap it. */
  private static final String[] WRAPPER_PACKAGES = {
    "java.util.concurrent.FutureTask",
    "java.util.concurrent.Executors$",
    "java.util.concurrent.CompletableFuture$",
    "java.util.concurrent.ForkJoinTask$",
    "io.netty.util.concurrent.PromiseTask",
    "org.jboss.threads.ContextClassLoaderSavingRunnable",
    "org.jboss.threads.EnhancedQueueExecutor$",
  };

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(nameOf(type), wrappedField(type));
        }
      };

  private static final class Shape {
    final String name;
    final @Nullable Field wrapped;

    Shape(String name, @Nullable Field wrapped) {
      this.name = name;
      this.wrapped = wrapped;
    }
  }

  private TaskTypes() {}

  /** Allocates nothing for a class that it has seen. Futures forget their task once it has run. */
  public static String of(Object task) {
    Object current = task;
    for (int depth = 0; ; depth++) {
      Shape shape = SHAPES.get(current.getClass());
      Object inner = shape.wrapped == null ? null : HostField.read(shape.wrapped, current);
      if (inner == null || depth == DEEPEST) {
        return shape.name;
      }
      current = inner;
    }
  }

  /**
   * An object from which the type can still be told while the task runs. A CompletableFuture's
   * tasks let go of their function before they call it.
   */
  static Object lastingPart(Object task) {
    if (task instanceof ForkJoinTask) {
      Field wrapped = SHAPES.get(task.getClass()).wrapped;
      Object inner = wrapped == null ? null : HostField.read(wrapped, task);
      return inner == null ? task : inner;
    }
    return task;
  }

  /** A class's name, the same in every run even for a lambda. */
  public static String nameOf(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    return lambda < 0 ? name : name.substring(0, lambda) + "::lambda";
  }

  private static @Nullable Field wrappedField(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (isWrapper(owner)) {
        for (Field field : owner.getDeclaredFields()) {
          boolean holdsTask = isFunction(field.getType()) || field.getName().equals("task");
          if (holdsTask && !Modifier.isStatic(field.getModifiers())) {
            field.setAccessible(true);
            return field;
          }
        }
      }
    }
    return null;
  }

  private static boolean isWrapper(Class<?> type) {
    for (String prefix : WRAPPER_PACKAGES) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isFunction(Class<?> type) {
    return type == Runnable.class
        || type == Callable.class
        || type.getName().startsWith("java.util.function.");
  }
}
