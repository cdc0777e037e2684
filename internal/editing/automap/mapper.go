package automap

import (
	"math/rand/v2"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Mapper automaps one open level, on command and while the user draws.
type Mapper struct {
	// Maps are the level's rule maps, in order.
	Maps []*RuleMap
	// WhileDrawing reports whether edits of the active layer are automapped now.
	WhileDrawing func() bool
	// Failed is told why a stroke could not be automapped. The stroke itself is kept.
	Failed func(error)

	session *session.Session
	// seed holds from one command to the next, so that drawing does not reshuffle the cells nearby.
	seed    uint64
	running bool
}

// NewMapper attaches a mapper to a session, as yet without rule maps.
func NewMapper(s *session.Session) *Mapper {
	m := &Mapper{session: s, seed: rand.Uint64(), WhileDrawing: func() bool { return false }, Failed: func(error) {}}
	s.History.Derive(m.follow)
	return m
}

// Run automaps some cells, or the whole level if there are none, as one step, and then gives done the
// number of matches. A large run goes on a worker. What is left to chance is drawn anew each time.
func (m *Mapper) Run(where *edit.Region, done func(matches int)) error {
	m.seed = rand.Uint64()
	maps, options, matches := m.Maps, Options{Where: where, Seed: m.seed}, 0
	cells := where.Len()
	if where.Empty() {
		size := edit.Extent(m.session.Level()).Size()
		cells = size.X * size.Y
	}
	cost := session.Cost(min(cells, int(session.LongCost))) * session.Cost(countRules(maps))
	m.running = true
	defer m.session.Background.WhenIdle(func(bool) { m.running = false })
	return m.session.DoLong("AutoMap", cost, func(tx *undo.Tx) { matches = Apply(tx, maps, options) }, func() { done(matches) })
}

// follow automaps what has just been drawn, in the stroke's own step.
func (m *Mapper) follow(_ *undo.Tx, changes document.ChangeSet) {
	layer := m.session.Layer()
	if m.running || layer == nil || layer.Kind != document.TileLayer || layer.MapImage != "" || !m.WhileDrawing() {
		return
	}
	read := slices.ContainsFunc(m.Maps, func(r *RuleMap) bool { return r.Reads(layer.Name) })
	if !read || slices.ContainsFunc(changes.Objects, changesLayout) {
		return
	}
	drawn := changedCells(changes, layer.ID)
	if drawn.Empty() {
		return
	}
	err := m.session.History.Do("AutoMap", func(tx *undo.Tx) error {
		Apply(tx, m.Maps, Options{Where: drawn, Seed: m.seed, Drawn: layer})
		return nil
	})
	if err != nil {
		m.Failed(err)
	}
}

// changesLayout tells edits such as resizing the level, or removing a tileset, from drawing.
func changesLayout(c document.ObjectChange) bool {
	switch c.Old.(type) {
	case *document.Settings, *document.Layer, *document.Sheet:
		return true
	default:
		return false
	}
}

func changedCells(changes document.ChangeSet, layer document.ID) *edit.Region {
	cellsOf := func(c *document.Chunk) *chunkCells {
		if c == nil {
			return &noCells
		}
		return &c.Cells
	}
	region := &edit.Region{}
	for _, c := range changes.Chunks {
		if c.Layer != layer {
			continue
		}
		before := cellsOf(c.Old)
		for i, cell := range cellsOf(c.New) {
			if cell.Art() != before[i].Art() || cell.Orient() != before[i].Orient() {
				region.Add(c.At.Cell(i))
			}
		}
	}
	return region
}
