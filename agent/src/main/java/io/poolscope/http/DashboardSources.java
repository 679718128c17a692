package io.poolscope.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins the dashboard's sources into one script and one style sheet, which the live page and the
 * offline page share. The modules end up in one scope, so their top-level names must differ.
 */
final class DashboardSources {
  private static final String OURS = "io/poolscope/http/dashboard/";
  private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Pattern IMPORT =
      Pattern.compile("^@?import [^\"]*\"\\./([^\"]+)\";$", Pattern.MULTILINE);

  private DashboardSources() {}

  static String page() {
    return read(OURS + "index.html");
  }

  static String script() {
    return read(UPLOT + "uPlot.iife.min.js") + link("main.js", new HashSet<>());
  }

  static String style() {
    return read(UPLOT + "uPlot.min.css") + link("main.css", new HashSet<>());
  }

  /** A file with each import replaced by what it names, the first time that it is named. */
  private static String link(String file, Set<String> linked) {
    if (!linked.add(file)) {
      return "";
    }
    StringBuffer text = new StringBuffer();
    Matcher imports = IMPORT.matcher(read(OURS + file));
    while (imports.find()) {
      imports.appendReplacement(text, Matcher.quoteReplacement(link(imports.group(1), linked)));
    }
    return imports.appendTail(text).toString();
  }

  /** With line feeds whatever the checkout had, since a browser hashes inline text that way. */
  private static String read(String resource) {
    InputStream in =
        requireNonNull(DashboardSources.class.getResourceAsStream("/" + resource), resource);
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8))) {
      return reader.lines().collect(joining("\n", "", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
