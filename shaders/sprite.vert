// One instance is a sprite or an icon: see batch.Sprite.
layout(location = 0) in vec4 aAnchor; // its place, and its pull
layout(location = 1) in vec2 aCorner;
layout(location = 2) in vec4 aEdges;
layout(location = 3) in uint aLook;
layout(location = 4) in vec4 aColor;

uniform vec3 uRight, uDown;
uniform vec4 uAhead; // the gaze, and 1 with perspective

out vec2 vAt;
flat out uvec2 vRegion;
flat out uint vPalette;
flat out vec4 vColor;
#ifdef LIT
uniform bool uStands;
out vec2 vAside; // the level way from the anchor of a sprite that stands
#endif

// As scene.View.Pulled.
vec3 pulled(vec3 p) {
	return uAhead.w > 0.0 ? p * max(1.0 - aAnchor.w / max(dot(aAnchor.xyz, uAhead.xyz), 0.5), 0.5) : p - uAhead.xyz * aAnchor.w;
}

#ifdef SMOOTH
uniform sampler2D uDepths;
uniform vec2 uViewport;
uniform bool uWhole; // an icon shows all or nothing, as its anchor does

// The pixels above and below count too, for an anchor that lies on a floor or a ceiling.
bool hidden(vec3 p) {
	vec4 clip = uProjection * vec4(p, 1.0);
	vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
	float farthest = 0.0;
	for (int y = -1; y <= 1; y++) {
		farthest = max(farthest, texelFetch(uDepths, ivec2(clamp(at.xy * uViewport + vec2(0, y), vec2(0.0), uViewport - 1.0)), 0).r);
	}
	return at.z > farthest + 2e-6;
}
#endif

void main() {
	vAt = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	vec2 within = aCorner + aEdges.xy * vAt.x + aEdges.zw * vAt.y;
	vec3 p = aAnchor.xyz + uRight * within.x + uDown * within.y;
	place(pulled(p));
#ifdef SMOOTH
	if (uWhole && hidden(pulled(aAnchor.xyz))) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
	vRegion = regionOf(aLook);
	vPalette = aLook >> 24;
	vColor = vec4(aColor.rgb * aColor.a, aColor.a);
#ifdef LIT
	vAside = uStands ? (pulled(p) - aAnchor.xyz).xy : vec2(0.0);
#endif
}
