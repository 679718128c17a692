package io.poolscope.workloads.executor;

import io.poolscope.pool.RejectionPolicy;
import io.poolscope.pool.ThreadPool;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The methods that the bundled pool and the JDK's share by name, though not by type. */
interface EitherPool extends ExecutorService {
  boolean prestartCoreThread();

  int prestartAllCoreThreads();

  void setCorePoolSize(int size);

  void setMaximumPoolSize(int size);

  void setKeepAliveTime(long time, TimeUnit unit);

  int getPoolSize();

  long getCompletedTaskCount();

  boolean remove(Runnable task);

  BlockingQueue<Runnable> getQueue();

  /** A task that the pool's hook methods also run. Neither of them calls super. */
  interface Hooked extends Runnable {
    void before();

    void after();
  }

  static EitherPool of(
      String kind,
      int core,
      int max,
      long keepAliveNanos,
      BlockingQueue<Runnable> queue,
      ThreadFactory threads) {
    return wrap(bare(kind, core, max, keepAliveNanos, queue, threads));
  }

  static ExecutorService bare(
      String kind,
      int core,
      int max,
      long keepAliveNanos,
      BlockingQueue<Runnable> queue,
      ThreadFactory threads) {
    if (kind.equals("jdk")) {
      return new ThreadPoolExecutor(
          core, max, keepAliveNanos, TimeUnit.NANOSECONDS, queue, threads) {
        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
          runHook(task, Hooked::before);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
          runHook(task, Hooked::after);
        }
      };
    }
    return new ThreadPool(core, max, keepAliveNanos, TimeUnit.NANOSECONDS, queue, threads) {
      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        runHook(task, Hooked::before);
      }

      @Override
      protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
        runHook(task, Hooked::after);
      }
    };
  }

  /** Gives a bare pool the standard policy of that simple name. */
  static void setPolicy(ExecutorService pool, String policy) throws ReflectiveOperationException {
    Class<?> host = pool instanceof ThreadPool ? RejectionPolicy.class : ThreadPoolExecutor.class;
    Object handler = Class.forName(host.getName() + "$" + policy).getConstructor().newInstance();
    if (pool instanceof ThreadPool) {
      ((ThreadPool) pool).setRejectedExecutionHandler((RejectionPolicy) handler);
    } else {
      ((ThreadPoolExecutor) pool)
          .setRejectedExecutionHandler((java.util.concurrent.RejectedExecutionHandler) handler);
    }
  }

  static void setHandler(ExecutorService pool, Consumer<Runnable> handler) {
    if (pool instanceof ThreadPool) {
      ((ThreadPool) pool).setRejectedExecutionHandler((task, full) -> handler.accept(task));
    } else {
      ((ThreadPoolExecutor) pool).setRejectedExecutionHandler((task, full) -> handler.accept(task));
    }
  }

  static void runHook(Runnable task, Consumer<Hooked> hook) {
    if (task instanceof Hooked) {
      hook.accept((Hooked) task);
    }
  }

  static EitherPool wrap(ExecutorService pool) {
    InvocationHandler forward =
        (proxy, method, arguments) -> {
          try {
            return pool.getClass()
                .getMethod(method.getName(), method.getParameterTypes())
                .invoke(pool, arguments);
          } catch (java.lang.reflect.InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return (EitherPool)
        Proxy.newProxyInstance(
            EitherPool.class.getClassLoader(), new Class<?>[] {EitherPool.class}, forward);
  }
}
