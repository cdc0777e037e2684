package terrain

// EachResidentHeight calls f for each tile of heights that is resident, with the ground that it covers, in no order.
func (s *Streamer) EachResidentHeight(f func(*Tile, Area)) {
	for _, e := range s.entries {
		if e.resident && e.id.Channel == Heights {
			f(e.tile, s.pyramid.Area(e.id.Key))
		}
	}
}
