package ldtk

// The tests of saving call these directly.
var (
	OpenWorld = openWorld
	Export    = export
	Decode    = decodeBackup
)
