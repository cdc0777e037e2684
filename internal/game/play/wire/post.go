package wire

// Post has a signal that no wire has fired delivered when it is due, which must be at a later tick.
func (d *Dispatcher) Post(s Signal) { d.waiting.push(s) }
