package projection

import "fio-editor/document"

// shifted is the bit of the rows that follow [Tables.SetShift]. Resolving a row clears it.
const shifted State = 1 << 7

// BeginShift has these objects, and everything under them, follow [Tables.SetShift]. Each does so
// until it is next reconciled, so an edit that moves them for good takes over without a jump.
func (t *Tables) BeginShift(level *document.Level, ids []document.ID) {
	e := &t.Entities
	t.eachRow(level, ids, func(r *Rows, slot int32) {
		if r == &e.Rows && r.State[slot]&shifted == 0 {
			e.restingCenter[slot] = e.Center[slot]
		}
		r.State[slot] |= shifted
	})
}

// SetShift draws and picks the objects of [Tables.BeginShift] so far from where the level has them.
// It writes no vertices and leaves the spatial index alone, so it takes a few nanoseconds a row.
func (t *Tables) SetShift(d document.Vec3) {
	e, r, stamp := &t.Entities, &t.Brushes, t.clock.next()
	e.shift, r.shift = d, d
	for i, state := range e.State {
		if state&shifted != 0 {
			setSum(&e.Pos[i], &e.sources[i].Pos, &d)
			setSum(&e.Center[i], &e.restingCenter[i], &d)
			e.Stamp[i] = stamp
		}
	}
	for i, state := range r.State {
		if state&shifted == 0 {
			continue
		}
		setSum(&r.Offset[i], &r.base[i], &d)
		setSum(&r.Bounds[i].Min, &r.documentBounds[i].Min, &d)
		setSum(&r.Bounds[i].Max, &r.documentBounds[i].Max, &d)
		r.Class[i] &^= Moved
		if r.Offset[i] != (document.Vec3{}) {
			r.Class[i] |= Moved
		}
		r.Stamp[i] = stamp
	}
}

// EndShift puts what is still shifted back where the level has it.
func (t *Tables) EndShift() {
	t.SetShift(document.Vec3{})
	clear(t.Entities.restingCenter)
	for _, states := range [2][]State{t.Entities.State, t.Brushes.State} {
		for i := range states {
			states[i] &^= shifted
		}
	}
}

// setSum is [document.Vec3.Add] without the copies of its arrays.
func setSum(sum, a, b *document.Vec3) {
	sum[0] = a[0] + b[0]
	sum[1] = a[1] + b[1]
	sum[2] = a[2] + b[2]
}
