// Draws an exported map, and drops its player onto the collision outlines. The arrow keys walk and jump.
// With ?x=N in the address, the player drops there.
const folder = "level/";
const mapFile = "cliffs.tmj";

class Level extends Phaser.Scene {
  preload() {
    this.load.setPath(folder);
    this.load.tilemapTiledJSON("map", mapFile);
    // The map names its pictures, so they are asked for once it is there.
    this.load.once("filecomplete-tilemapJSON-map", () => {
      const { tilesets, layers } = this.cache.tilemap.get("map").data;
      for (const set of tilesets) if (set.image) this.load.image(set.name, set.image);
      for (const layer of layers) if (layer.image) this.load.image(layer.image, layer.image);
    });
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const { tilesets, layers } = this.cache.tilemap.get("map").data;
    this.scale.resize(map.widthInPixels, map.heightInPixels);
    for (const set of tilesets) if (set.image) this.addTileset(map, set.name);
    for (const layer of layers) {
      if (layer.name === "collision") this.addCollision(layer.objects);
      else if (layer.visible) this.addLayer(map, layer);
    }
    this.addPlayer(this.children.list.find((sprite) => sprite.name === "Player"));
  }

  addTileset(map, name) {
    const set = map.addTilesetImage(name);
    // Phaser takes a tileset's offset away, and hangs a tall tile from the top of its cell. The map means the opposite.
    set.tileOffset.set(-set.tileOffset.x, set.tileHeight - map.tileHeight - set.tileOffset.y);
    // Tile objects need a frame for each tile.
    set.texCoordinates.forEach(({ x, y }, id) => set.image.add(id, 0, x, y, set.tileWidth, set.tileHeight));
  }

  addLayer(map, layer) {
    if (layer.type === "tilelayer") {
      map.createLayer(layer.name, map.tilesets);
    } else if (layer.type === "imagelayer") {
      const width = layer.repeatx ? map.widthInPixels : 0;
      const height = layer.repeaty ? map.heightInPixels : 0;
      this.add.tileSprite(layer.offsetx ?? 0, layer.offsety ?? 0, width, height, layer.image).setOrigin(0);
    } else if (layer.type === "objectgroup") {
      map.createFromObjects(layer.name, layer.objects.filter((object) => object.gid).map(({ id }) => ({ id })));
    }
  }

  addCollision(outlines) {
    const { Body, Bounds } = Phaser.Physics.Matter.Matter;
    this.platforms = [];
    for (const { type, x, y, polygon } of outlines) {
      if (!polygon || (type !== "solid" && type !== "one-way")) continue;
      const body = this.matter.add.fromVertices(0, 0, polygon, { isStatic: true });
      // Matter has put the polygon's centre of mass at 0, 0.
      const { min } = Bounds.create(polygon);
      Body.translate(body, { x: x + min.x - body.bounds.min.x, y: y + min.y - body.bounds.min.y });
      if (type === "one-way") this.platforms.push(body);
    }
  }

  addPlayer(sprite) {
    const x = Number(new URLSearchParams(location.search).get("x") ?? sprite.x);
    const shape = { type: "rectangle", width: 10, height: sprite.displayHeight };
    this.player = this.matter.add.gameObject(sprite.setPosition(x, 0), { shape, friction: 0, frictionAir: 0.02 }).setFixedRotation();
    this.keys = this.input.keyboard.createCursorKeys();
    this.stepsAtRest = 0;
    this.matter.world.on("beforeupdate", () => this.step());
  }

  step() {
    const { body } = this.player;
    const feet = body.position.y + this.player.displayHeight / 2;
    for (const platform of this.platforms) platform.isSensor = feet > platform.bounds.min.y + 8;
    this.stepsAtRest = Math.abs(body.velocity.y) < 0.01 ? this.stepsAtRest + 1 : 0;
    this.player.setVelocityX(2 * (this.keys.right.isDown - this.keys.left.isDown));
    if (this.keys.up.isDown && this.stepsAtRest > 1) this.player.setVelocityY(-7);

    if (this.stepsAtRest === 30) window.report = { x: body.position.x, feet };
  }
}

new Phaser.Game({ pixelArt: true, banner: false, audio: { noAudio: true }, physics: { default: "matter" }, scene: Level });
