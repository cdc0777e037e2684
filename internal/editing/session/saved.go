package session

import (
	"math"

	"fio-editor/undo"
)

// NeverSaved is a state that no history reaches. Marked as the saved one, it makes a level count as modified until it is saved.
const NeverSaved undo.State = math.MaxUint64
