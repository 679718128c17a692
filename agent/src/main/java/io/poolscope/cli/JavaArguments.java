package io.poolscope.cli;

import java.util.Arrays;
import java.util.List;

/** The command line of a JVM, split where the application's own arguments begin. */
final class JavaArguments {
  private static final List<String> TAKE_THE_NEXT_WORD =
      Arrays.asList(
          ("-cp -classpath --class-path -p --module-path --upgrade-module-path --add-modules"
                  + " --limit-modules --add-exports --add-opens --add-reads --patch-module"
                  + " --enable-native-access --source")
              .split(" "));

  private final List<String> words;

  /** The index of the main class, jar or module; past the end if an argument file holds it. */
  private int main = 1;

  JavaArguments(List<String> words) {
    this.words = words;
    while (main < words.size() && isOption(words.get(main))) {
      main += TAKE_THE_NEXT_WORD.contains(words.get(main)) ? 2 : 1;
    }
  }

  /** Never one of the application's arguments, which may hold secrets. */
  String program() {
    String launcher = words.get(0);
    boolean isJava = launcher.matches("(.*/)?java");
    // What follows an argument file may be the application's own.
    boolean certain = jvmOptions().stream().noneMatch(word -> word.startsWith("@"));
    if (isJava && main < words.size() && (certain || looksLikeAProgram(words.get(main)))) {
      return words.get(main).replaceFirst("^--module=", "");
    }
    return launcher;
  }

  List<String> jvmOptions() {
    return words.subList(1, Math.min(main, words.size()));
  }

  private static boolean looksLikeAProgram(String word) {
    return word.matches(".*\\.[jw]ar|([a-z]\\w*\\.)+[A-Z]\\w*");
  }

  private static boolean isOption(String word) {
    return (word.startsWith("-") && !word.startsWith("--module=")) || word.startsWith("@");
  }
}
