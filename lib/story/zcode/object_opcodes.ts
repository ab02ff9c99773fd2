import type { Opcode, Operation } from "./opcode.ts";

const insert: Operation = (cpu, object, parent) => {
  cpu.watcher?.moved?.(object, parent);
  cpu.objects.insert(object, parent);
};

const remove: Operation = (cpu, object) => {
  cpu.watcher?.moved?.(object, 0);
  cpu.objects.remove(object);
};

const give: Operation = (cpu, object, attribute) => {
  cpu.watcher?.gave?.(object, attribute);
  cpu.objects.setAttribute(object, attribute, true);
};

// deno-fmt-ignore
export const OBJECT_OPCODES: readonly Opcode[] = [
  { number: 6, name: "jin", branches: true,
    run: (cpu, object, parent) => +(cpu.objects.parent(object) === parent) },
  { number: 129, name: "get_sibling", stores: true, branches: true,
    run: (cpu, object) => cpu.objects.sibling(object) },
  { number: 130, name: "get_child", stores: true, branches: true,
    run: (cpu, object) => cpu.objects.child(object) },
  { number: 131, name: "get_parent", stores: true,
    run: (cpu, object) => cpu.objects.parent(object) },
  { number: 14, name: "insert_obj", run: insert },
  { number: 137, name: "remove_obj", run: remove },

  { number: 10, name: "test_attr", branches: true,
    run: (cpu, object, attribute) => +cpu.objects.hasAttribute(object, attribute) },
  { number: 11, name: "set_attr", run: give },
  { number: 12, name: "clear_attr",
    run: (cpu, object, attribute) => cpu.objects.setAttribute(object, attribute, false) },

  { number: 17, name: "get_prop", stores: true,
    run: (cpu, object, property) => cpu.objects.property(object, property) },
  { number: 18, name: "get_prop_addr", stores: true,
    run: (cpu, object, property) => cpu.objects.propertyAddress(object, property) },
  { number: 19, name: "get_next_prop", stores: true,
    run: (cpu, object, property) => cpu.objects.nextProperty(object, property) },
  { number: 132, name: "get_prop_len", stores: true,
    run: (cpu, address) => cpu.objects.propertyLength(address) },
  { number: 227, name: "put_prop",
    run: (cpu, object, property) => cpu.objects.setProperty(object, property, cpu.operands[2]) },
];
