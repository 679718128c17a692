package io.poolscope.weave;

import io.poolscope.weave.Hook.Place;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Finds the places of one method's hooks. Inserted code never branches and leaves the stack as it
 * was, so the method's stack map frames stay valid.
 */
final class MethodWeaver extends MethodVisitor {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String THROWABLE = "java/lang/Throwable";
  private static final int NONE = -1;

  private final Weaver owner;
  private final BridgeCall call;
  private final boolean isStatic;
  private final Type returnType;
  private final Map<Hook, String> hooks;
  private final Set<Label> handlers = new HashSet<>();
  private final Label start = new Label();
  private boolean enteringHandler;
  private int caughtLocal = NONE;

  MethodWeaver(
      Weaver owner, MethodVisitor target, int access, String descriptor, Map<Hook, String> hooks) {
    super(Opcodes.ASM9, target);
    this.owner = owner;
    this.hooks = hooks;
    isStatic = (access & Opcodes.ACC_STATIC) != 0;
    returnType = Type.getReturnType(descriptor);
    call = new BridgeCall(owner, target, isStatic, Type.getArgumentTypes(descriptor));
  }

  @Override
  public void visitCode() {
    super.visitCode();
    insert(Place.ENTRY, Type.VOID_TYPE);
    super.visitLabel(start);
  }

  @Override
  public void visitTryCatchBlock(Label from, Label to, Label handler, String type) {
    handlers.add(handler);
    super.visitTryCatchBlock(from, to, handler, type);
  }

  @Override
  public void visitLabel(Label label) {
    enteringHandler |= handlers.contains(label);
    super.visitLabel(label);
  }

  @Override
  public void visitFrame(int type, int locals, Object[] local, int stacked, Object[] stack) {
    caughtLocal = NONE;
    super.visitFrame(type, locals, local, stacked, stack);
  }

  @Override
  public void visitVarInsn(int opcode, int local) {
    boolean storesCaught = enteringHandler && opcode == Opcodes.ASTORE;
    insertCatch();
    super.visitVarInsn(opcode, local);
    if (storesCaught) {
      caughtLocal = local;
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    insertCatch();
    super.visitJumpInsn(opcode, label);
  }

  @Override
  public void visitInsn(int opcode) {
    insertCatch();
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      insert(Place.RETURN, returnType);
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean isInterface) {
    Type[] arguments = Type.getArgumentTypes(descriptor);
    Type last = arguments.length == 0 ? OBJECT : arguments[arguments.length - 1];
    insert(Place.BEFORE_CALL, name, descriptor, last);
    super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
    insert(Place.AFTER_CALL, name, descriptor, Type.getReturnType(descriptor));
  }

  @Override
  public void visitFieldInsn(int opcode, String type, String name, String descriptor) {
    super.visitFieldInsn(opcode, type, name, descriptor);
    if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
      insert(Place.AFTER_READ, name, "", Type.getType(descriptor));
    } else {
      insert(Place.AFTER_WRITE, name, "", Type.VOID_TYPE);
    }
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    if (has(Place.THROW)) {
      // Last in the exception table, so that the method's own handlers come first.
      Label handler = new Label();
      super.visitTryCatchBlock(start, handler, handler, null);
      super.visitLabel(handler);
      Object[] locals = isStatic ? new Object[0] : new Object[] {owner.className};
      super.visitFrame(Opcodes.F_FULL, locals.length, locals, 1, new Object[] {THROWABLE});
      insert(Place.THROW, OBJECT);
      super.visitInsn(Opcodes.ATHROW);
    }
    super.visitMaxs(maxStack + BridgeCall.STACK_NEEDED, maxLocals);
  }

  /**
   * Comes one instruction after the handler has stored its throwable. A finally block guards its
   * own first instruction, and C1 will not compile a call in there.
   */
  private void insertCatch() {
    if (caughtLocal != NONE && has(Place.CATCH)) {
      super.visitVarInsn(Opcodes.ALOAD, caughtLocal);
      insert(Place.CATCH, OBJECT);
      super.visitInsn(Opcodes.POP);
    }
    caughtLocal = NONE;
    enteringHandler = false;
  }

  private boolean has(Place place) {
    for (Hook hook : hooks.keySet()) {
      if (hook.place == place) {
        return true;
      }
    }
    return false;
  }

  private void insert(Place place, Type subject) {
    insert(place, "", "", subject);
  }

  private void insert(Place place, String member, String descriptor, Type subject) {
    for (Map.Entry<Hook, String> row : hooks.entrySet()) {
      Hook hook = row.getKey();
      if (hook.place == place && Hook.names(hook.member, member, descriptor)) {
        call.emit(hook, subject);
        owner.notePlaced(hook, row.getValue());
      }
    }
  }
}
