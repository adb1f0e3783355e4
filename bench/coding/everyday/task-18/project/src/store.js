class PlantStore {
  constructor() {
    this.plants = new Map();
    this.nextId = 1;
  }

  add(species) {
    const plant = { id: this.nextId++, species };
    this.plants.set(plant.id, plant);
    return plant;
  }

  get(id) {
    return this.plants.get(id);
  }

  list() {
    return [...this.plants.values()];
  }
}

module.exports = { PlantStore };
