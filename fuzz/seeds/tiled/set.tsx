<tileset name="Shared" tilewidth="2" tileheight="2" tilecount="8" columns="8">
<image source="n.png" width="16" height="2"/>
<tile id="1" class="health"/>
</tileset>
