package io.poolscope.shop;

import java.util.Map;
import org.slf4j.MDC;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The application and its executors. */
@SpringBootApplication
@EnableAsync
@EnableScheduling
public class Shop {
  public static void main(String[] arguments) {
    SpringApplication.run(Shop.class, arguments);
  }

  @Bean
  ThreadPoolTaskExecutor mailExecutor() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(4);
    executor.setThreadNamePrefix("mail-");
    executor.setTaskDecorator(new LogContextTaskDecorator());
    return executor;
  }

  @Bean
  ThreadPoolTaskExecutor pricing() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(4);
    return executor;
  }

  private static final class LogContextTaskDecorator implements TaskDecorator {
    @Override
    public Runnable decorate(Runnable task) {
      Map<String, String> context = MDC.getCopyOfContextMap();
      return () -> {
        MDC.setContextMap(context == null ? Map.of() : context);
        task.run();
      };
    }
  }
}
