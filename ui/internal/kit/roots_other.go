//go:build !windows

package kit

func roots() []string { return []string{"/"} }
