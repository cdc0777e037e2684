package terrainedit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fio-editor/ui/internal/kit"
)

var (
	latitudes  = kit.Range{Min: -85, Max: 85}
	longitudes = kit.Range{Min: -180, Max: 180}
	// placePattern is a latitude and a longitude as maps put them on the clipboard.
	placePattern = regexp.MustCompile(`^([-+]?[\d.]+)°?\s*([NS]?)([,;\s]+)([-+]?[\d.]+)°?\s*([EW]?)$`)
)

// parsePlace reads "36.1, -112.2" or "36.1°N 112.2°W". "36,1" is no place, but one number.
func parsePlace(text string) (latitude, longitude float64, ok bool) {
	m := placePattern.FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(trimmed(text), "−", "-")))
	if m == nil || m[3] == "," && strings.Trim(m[1]+m[2]+m[4], "-+0123456789") == "" {
		return 0, 0, false
	}
	latitude, errNorth := strconv.ParseFloat(m[1], 64)
	longitude, errEast := strconv.ParseFloat(m[4], 64)
	if m[2] == "S" {
		latitude = -latitude
	}
	if m[5] == "W" {
		longitude = -longitude
	}
	return latitude, longitude, errNorth == nil && errEast == nil
}

// degrees appends the field of one half of the place. It also takes both halves at once.
func (d *dialog) degrees(label string, value *float64, limits kit.Range) *kit.Form {
	return d.form.Text(label, kit.Accessors(func() string { return kit.FormatNumber(*value) }, func(text string) {
		d.misread = nil
		if latitude, longitude, ok := parsePlace(text); ok {
			d.settings.Latitude = latitudes.Clamp(latitude)
			d.settings.Longitude = longitudes.Clamp(longitude)
			d.placed = true
		} else if number, ok := kit.ParseNumber(text); ok {
			*value, d.placed = limits.Clamp(number), true
		} else {
			d.misread = fmt.Errorf("%q is not in decimal degrees, such as 36.1024 or 36.1024, -112.2363", text)
		}
		d.box.Report(d.misread)
		d.form.Update()
	}))
}
