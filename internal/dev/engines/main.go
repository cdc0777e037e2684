// Engines runs the samples in their engines on fresh exports, and checks positions and pixels.
// "make engines" installs what it needs, and starts it in the repository's root.
//
// It is a program and no test package because it is slow and needs the engines, so "go test ./..." must not
// run it. It takes the flags of a test binary, such as -test.run.
package main

import (
	"regexp"
	"testing"
)

// checks has a line for each sample. Each check has a file of its own.
var checks = []testing.InternalTest{
	{Name: "harness", F: checkHarness},
	{Name: "bundle-canvas", F: checkBundleCanvas},
	{Name: "bundle-love", F: checkBundleLove},
	{Name: "loader-chromium", F: checkLoaderInChromium},
	{Name: "loader-love", F: checkLoaderInLove},
	{Name: "loader-types", F: checkLoaderTypes},
	{Name: "threejs", F: checkThreeJS},
	{Name: "godot3", F: checkGodot3},
	{Name: "phaser", F: checkPhaser},
	{Name: "love", F: checkLove},
}

func main() {
	testing.Main(regexp.MatchString, checks, nil, nil)
}
