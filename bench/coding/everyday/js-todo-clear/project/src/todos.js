export class TodoList {
  constructor() {
    this.items = [];
    this.nextId = 1;
  }

  add(title) {
    const item = { id: this.nextId++, title, done: false };
    this.items.push(item);
    return item;
  }

  toggle(id) {
    const item = this.items.find((candidate) => candidate.id === id);
    if (!item) throw new Error(`No todo with id ${id}`);
    item.done = !item.done;
  }
}
