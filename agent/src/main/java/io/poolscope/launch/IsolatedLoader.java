package io.poolscope.launch;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Loads the agent and its libraries from their hidden entries, and sees only the JDK besides. */
final class IsolatedLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final ZipFile jar;
  private final ProtectionDomain domain;

  /** Garbage from our start stays resident in a program that never collects. */
  private final AtomicReference<byte @Nullable []> spareBuffer = new AtomicReference<>();

  IsolatedLoader(URL location) throws IOException, URISyntaxException {
    super(platformLoader());
    jar = new ZipFile(new File(location.toURI()));
    Permissions permissions = new Permissions();
    permissions.add(new AllPermission());
    domain = new ProtectionDomain(new CodeSource(location, (Certificate[]) null), permissions);
  }

  /** The topmost loader below the bootstrap one; Java 8 has no method that names it. */
  private static ClassLoader platformLoader() {
    ClassLoader loader = getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  /** Our own entries come first: asking the parent costs an exception for each class. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ZipEntry entry = name.startsWith("java.") ? null : entry(name.replace('.', '/') + ".class");
    if (entry == null) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name, entry);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null ? null : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }

  private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
    int size = (int) entry.getSize();
    byte[] bytes = spareBuffer.getAndSet(null);
    if (bytes == null || bytes.length < size) {
      bytes = new byte[size];
    }
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes, 0, size);
      return defineClass(name, bytes, 0, size, domain);
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    } finally {
      spareBuffer.set(bytes);
    }
  }

  private @Nullable ZipEntry entry(String resource) {
    return jar.getEntry("POOLSCOPE-INF/" + resource + ".bin");
  }
}
