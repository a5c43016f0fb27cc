<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hitscope+json">
    <comment>Hitscope scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="hitscope"/>
    <glob pattern="*.hitscope"/>
  </mime-type>
</mime-info>
