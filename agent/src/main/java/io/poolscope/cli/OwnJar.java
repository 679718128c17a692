package io.poolscope.cli;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** The file that this command runs from, which is the agent too. */
final class OwnJar {
  private OwnJar() {}

  static Path path() {
    return Paths.get(
        URI.create(OwnJar.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  static String version() throws IOException {
    try (JarFile jar = new JarFile(path().toFile())) {
      return jar.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
    }
  }

  /** A command to copy into a shell, with the jar named as the user named it. */
  static String command(String arguments) {
    String typed = System.getProperty("java.class.path", "");
    String jar = typed.isEmpty() || typed.contains(File.pathSeparator) ? path().toString() : typed;
    String word = jar.matches("[\\w./:\\\\-]+") ? jar : "'" + jar.replace("'", "'\\''") + "'";
    return "java -jar " + word + " " + arguments;
  }
}
