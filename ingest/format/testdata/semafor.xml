<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<corpus ID="100"><documents><document><paragraphs><paragraph><sentences>
  <sentence ID="0">
    <text>😀 I ca n't eat soup. Sorry</text>
    <annotationSets>
      <annotationSet frameName="Food"><layers><layer name="Target"><labels><label start="16" end="20" name="Target"/></labels></layer></layers></annotationSet>
      <annotationSet frameName="Capability"><layers>
        <layer name="Target"><labels><label start="5" end="6" name="Target"/></labels></layer>
        <layer name="FE"><labels><label start="3" end="3" name="Entity"/></labels></layer>
      </layers></annotationSet>
      <annotationSet frameName="Capability"><layers>
        <layer name="Target"><labels><label start="5" end="6" name="Target"/></labels></layer>
        <layer name="FE"><labels/></layer>
      </layers></annotationSet>
    </annotationSets>
  </sentence>
  <sentence ID="1"><text>Fish &amp; chips .</text><annotationSets/></sentence>
</sentences></paragraph></paragraphs></document></documents></corpus>
