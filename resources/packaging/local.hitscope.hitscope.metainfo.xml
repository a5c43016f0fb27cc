<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.hitscope.hitscope</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Hitscope</name>
  <summary>Debug pixel-perfect sprite collision and line of sight</summary>
  <developer_name>The Hitscope authors</developer_name>
  <description>
    <p>
      Games often test collision and sight by reading only some of the pixels. Hitscope gives that sampled answer and
      the exact one side by side, and shows where and why they differ.
    </p>
    <ul>
      <li>Open images, atlases, animations and levels, and drag sprites while every verdict follows</li>
      <li>Map the positions that a stride misses, and the gaps that sight leaks through</li>
      <li>Catch tunnelling, and replay the ticks that a running game logged</li>
      <li>Pin verdicts as regression tests, and share reports as HTML, JSON, CSV or JUnit XML</li>
    </ul>
  </description>
  <launchable type="desktop-id">hitscope.desktop</launchable>
  <provides>
    <binary>hitscope</binary>
    <binary>hitscope-cli</binary>
    <mediatype>application/x-hitscope+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
