// The instances of an exercise with new numbers, as book/extension/instances.py writes them. The book's is the first.
export const slotsOf = (root, label) => root.querySelectorAll(`.slot.of-${label}`);

export function fillSlots(root, label, instance) {
  slotsOf(root, label).forEach((slot, index) => (slot.innerHTML = instance.slots[index]));
}
