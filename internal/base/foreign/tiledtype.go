package foreign

import "fio-editor/document"

// TiledTypeID returns the ID of the class that stands for a type of a Tiled project.
func TiledTypeID(name string) document.ID { return document.ID{}.Derive("tiled type " + name) }

// IsTiledType reports whether a class comes from a Tiled project.
func IsTiledType(c *document.Class) bool { return c.ID == TiledTypeID(c.Name) }
