package io.poolscope.weave;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Inserts calls to the bridge into one class. It adds no member, and gives the same bytes each
 * time, so it works in a retransformation and beside other agents.
 */
public final class Weaver extends ClassVisitor {
  final Map<String, Type> fieldTypes = new HashMap<>();
  final int slot;
  String className = "";

  private final Hook[] hooks;
  private final Set<String> placed = new HashSet<>();

  private Weaver(ClassWriter writer, int slot, Hook[] hooks) {
    super(Opcodes.ASM9, writer);
    this.slot = slot;
    this.hooks = hooks;
  }

  /**
   * Returns the class with these hooks, which will reach the probe in that slot of the bridge.
   *
   * @throws IllegalArgumentException if a hook finds no place, or one of those fields is missing
   */
  public static byte[] weave(byte[] original, int slot, String[] fields, Hook... hooks) {
    ClassReader reader = new ClassReader(original);
    // Given the reader, the writer copies the methods without hooks unparsed.
    ClassWriter writer = new ClassWriter(reader, 0);
    Weaver weaver = new Weaver(writer, slot, hooks);
    reader.accept(weaver, 0);
    weaver.checkAllPlaced();
    for (String field : fields) {
      if (!weaver.fieldTypes.containsKey(field)) {
        throw new IllegalArgumentException("no field " + field);
      }
    }
    return writer.toByteArray();
  }

  /** Loads and links the classes that weaving needs, which takes longer than the weaving. */
  public static void load() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, 0, "Empty", null, "java/lang/Object", null);
    writer.visitMethod(Opcodes.ACC_NATIVE, "run", "()V", null, null);
    weave(writer.toByteArray(), 0, new String[0], Hook.signal(0).in("run").optional());
  }

  /** The name of the class's superclass. */
  public static String parentOf(byte[] original) {
    return new ClassReader(original).getSuperName().replace('/', '.');
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    fieldTypes.put(name, Type.getType(descriptor));
    return super.visitField(access, name, descriptor, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor target = super.visitMethod(access, name, descriptor, signature, exceptions);
    Map<Hook, String> here = new LinkedHashMap<>();
    for (Hook hook : hooks) {
      for (String method : hook.methods) {
        if ((access & Opcodes.ACC_BRIDGE) == 0 && Hook.names(method, name, descriptor)) {
          here.put(hook, method);
        }
      }
    }
    return here.isEmpty() ? target : new MethodWeaver(this, target, access, descriptor, here);
  }

  void notePlaced(Hook hook, String method) {
    placed.add(hook.describe(method));
  }

  private void checkAllPlaced() {
    for (Hook hook : hooks) {
      String missing = null;
      boolean found = false;
      for (String method : hook.methods) {
        if (placed.contains(hook.describe(method))) {
          found = true;
        } else if (missing == null) {
          missing = method;
        }
      }
      if (missing != null && !hook.optional && !(hook.alternatives && found)) {
        throw new IllegalArgumentException("no place for a hook in " + hook.describe(missing));
      }
    }
  }
}
