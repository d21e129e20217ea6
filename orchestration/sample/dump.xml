<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Factscribe demonstration</sitename>
    <dbname>samplewiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Eiffel Tower</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Eiffel Tower
| location = [[Paris]]
| country = [[France]]
| architect = [[Stephen Sauvestre]]
| completion_date = 1889
| height = {{convert|330|m|ft}}
}}
The '''Eiffel Tower''' is an iron tower located in [[Paris]], [[France]].&lt;ref name="note"&gt;A sample note, which the prose leaves out.&lt;/ref&gt; The Eiffel Tower was designed by the architect [[Stephen Sauvestre]] and two engineers from the firm of [[Gustave Eiffel]].

== History ==
[[File:Tower.jpg|thumb|The tower seen from the [[Seine]]]]
The Eiffel Tower was completed in 1889. The tower is {{convert|330|m|ft}} tall.

== References ==
{{Reflist}}

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Palais Garnier</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Palais Garnier
| location = [[Paris]]
| country = [[France]]
| architect = [[Charles Garnier (architect)|Charles Garnier]]
| opened = {{start date|1875|1|5|df=y}}
}}
The '''Palais Garnier''' is an opera house located in [[Paris]], [[France]]. The Palais Garnier was designed by [[Charles Garnier (architect)|Charles Garnier]]. It opened on 5 January 1875.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Arc de Triomphe</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox monument
| name = Arc de Triomphe
| location = [[Paris]]
| country = [[France]]
| architect = [[Jean Chalgrin]]
| completion_date = 1836
}}
The '''Arc de Triomphe''' is a triumphal arch located in [[Paris]], [[France]]. The Arc de Triomphe was designed by [[Jean Chalgrin]] and completed in 1836.&lt;ref name="note"&gt;A sample note, which the prose leaves out.&lt;/ref&gt;

== References ==
{{Reflist}}

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Sainte-Chapelle</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox church
| name = Sainte-Chapelle
| location = [[Paris]]
| country = [[France]]
| architectural_style = [[Gothic architecture|Gothic]]
| founder = [[Louis IX]]
}}
The '''Sainte-Chapelle''' is a royal chapel in the [[Gothic architecture|Gothic]] style, located in [[Paris]], [[France]]. The Sainte-Chapelle was founded by [[Louis IX]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Tower Bridge</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>5</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox bridge
| name = Tower Bridge
| location = [[London]]
| crosses = [[River Thames]]
| architect = [[Horace Jones]]
| opened = {{start date|1894|6|30|df=y}}
}}
'''Tower Bridge''' is a bridge located in [[London]], [[England]]. Tower Bridge crosses the [[River Thames]]. Tower Bridge was designed by [[Horace Jones]] and opened on 30 June 1894.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>St Paul's Cathedral</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>6</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox church
| name = St Paul's Cathedral
| location = [[London]]
| country = [[United Kingdom]]
| architect = [[Christopher Wren]]
| completion_date = 1710
| architectural_style = [[English Baroque]]
}}
'''St Paul's Cathedral''' is a cathedral located in [[London]], in the [[UK]]. St Paul's Cathedral was designed by [[Christopher Wren]] in the [[English Baroque]] style. The cathedral was completed in 1710.&lt;ref name="note"&gt;A sample note, which the prose leaves out.&lt;/ref&gt;

== References ==
{{Reflist}}

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Palace of Westminster</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Palace of Westminster
| location = [[London]]
| architect = [[Charles Barry]]
| architectural_style = [[Gothic Revival]]
}}
The '''Palace of Westminster''' is the seat of the British parliament, located in [[London]], [[England]]. After a fire in 1834, the Palace of Westminster was designed anew by [[Charles Barry]] in the [[Gothic Revival]] style. It stands beside the [[Thames]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>British Museum</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox museum
| name = British Museum
| location = [[London]]
| established = 1753
| architect = [[Robert Smirke]]
}}
The '''British Museum''' is a museum of human history located in [[London]], [[England]]. The British Museum was established in 1753. Its main building was designed by [[Robert Smirke]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Royal Albert Hall</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>9</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Royal Albert Hall
| location = [[London]]
| opened = {{start date|1871|3|29|df=y}}
| architect = [[Francis Fowke]]
}}
The '''Royal Albert Hall''' is a concert hall located in [[London]], [[England]]. The Royal Albert Hall was designed by [[Francis Fowke]] and Henry Scott, and opened on 29 March 1871.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Casa Milà</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>10</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Casa Milà
| location = [[Barcelona]]
| country = [[Spain]]
| architect = [[Antoni Gaudí]]
| completion_date = 1912
}}
'''Casa Milà''', also called '''La Pedrera''', is an apartment building located in [[Barcelona]], [[Spain]]. Casa Milà was designed by [[Antoni Gaudí]] and completed in 1912.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Sagrada Família</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox church
| name = Sagrada Família
| location = [[Barcelona]]
| country = [[Spain]]
| architect = [[Antoni Gaudí]]
| start_date = 1882
}}
The '''Sagrada Família''' is a basilica located in [[Barcelona]], [[Spain]]. The Sagrada Família was designed by [[Gaudí]].&lt;ref name="note"&gt;A sample note, which the prose leaves out.&lt;/ref&gt; Construction of the Sagrada Família started in 1882.

== References ==
{{Reflist}}

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Brandenburg Gate</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Brandenburg Gate
| location = [[Berlin]]
| country = [[Germany]]
| architect = [[Carl Gotthard Langhans]]
| completion_date = 1791
}}
The '''Brandenburg Gate''' ({{lang-de|Brandenburger Tor}}) is a city gate located in [[Berlin]], [[Germany]]. The Brandenburg Gate was designed by [[Carl Gotthard Langhans]] and completed in 1791.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Reichstag building</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>13</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Reichstag building
| location = [[Berlin]]
| country = [[Germany]]
| architect = [[Paul Wallot]]
| completion_date = 1894
}}
The '''Reichstag building''' is the seat of the German parliament, located in [[Berlin]], [[Germany]]. The Reichstag building was designed by [[Paul Wallot]]. It was completed in 1894.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Colosseum</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>14</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox ancient site
| name = Colosseum
| location = [[Rome]]
| country = [[Italy]]
| builder = [[Vespasian]]
}}
The '''Colosseum''' is an amphitheatre located in [[Rome]], [[Italy]]. The Colosseum was built by the emperors [[Vespasian]] and [[Titus]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Trevi Fountain</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox monument
| name = Trevi Fountain
| location = [[Rome]]
| country = [[Italy]]
| architect = [[Nicola Salvi]]
| completion_date = 1762
}}
The '''Trevi Fountain''' is a fountain located in [[Rome]], [[Italy]]. The Trevi Fountain was designed by [[Nicola Salvi]] and completed in 1762.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Chrysler Building</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>16</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Chrysler Building
| location = [[New York City]]
| architect = [[William Van Alen]]
| completion_date = 1930
| architectural_style = [[Art Deco]]
| floor_count = 77
}}
The '''Chrysler Building''' is a skyscraper located in [[New York City]], in the [[United States]]. The Chrysler Building was designed by [[William Van Alen]] in the [[Art Deco]] style. It was completed in 1930 and has 77 floors.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Flatiron Building</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>17</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Flatiron Building
| location = [[New York City]]
| architect = [[Daniel Burnham]]
| completion_date = 1902
}}
The '''Flatiron Building''' is a triangular building located in [[New York City]], in the [[USA]]. The Flatiron Building was designed by [[Daniel Burnham]] and completed in 1902.&lt;ref name="note"&gt;A sample note, which the prose leaves out.&lt;/ref&gt;

== References ==
{{Reflist}}

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Brooklyn Bridge</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>18</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox bridge
| name = Brooklyn Bridge
| location = [[New York City]]
| crosses = [[East River]]
| designer = [[John A. Roebling]]
| opened = {{start date|1883|5|24}}
}}
The '''Brooklyn Bridge''' is a suspension bridge located in [[New York City]]. The Brooklyn Bridge crosses the [[East River]]. The Brooklyn Bridge was designed by [[John A. Roebling]] and opened on May 24, 1883.

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Museum of Modern Art</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>19</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox museum
| name = Museum of Modern Art
| location = [[New York City]]
| established = 1929
}}
The '''Museum of Modern Art''' ('''MoMA''') is an art museum located in [[New York City]], in the [[United States]]. The Museum of Modern Art was established in 1929. MoMA owns ''The Starry Night'' by [[Vincent van Gogh]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Sydney Opera House</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>20</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Sydney Opera House
| location = [[Sydney]]
| country = [[Australia]]
| architect = [[Jørn Utzon]]
| opened = {{start date|1973|10|20|df=y}}
}}
The '''Sydney Opera House''' is a centre for the performing arts located in [[Sydney]], [[Australia]]. The Sydney Opera House was designed by [[Jørn Utzon]]. It opened on 20 October 1973.&lt;!-- A comment, which the prose leaves out. --&gt;

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Tokyo Tower</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>21</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox building
| name = Tokyo Tower
| location = [[Tokyo]]
| country = [[Japan]]
| architect = [[Tachū Naitō]]
| completion_date = 1958
}}
'''Tokyo Tower''' is a broadcasting tower located in [[Tokyo]], [[Japan]]. Tokyo Tower was designed by [[Tachū Naitō]] and completed in 1958. Its shape follows that of the [[Eiffel Tower]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Taj Mahal</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>22</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox historic site
| name = Taj Mahal
| location = [[Agra]]
| country = [[India]]
| builder = [[Shah Jahan]]
}}
The '''Taj Mahal''' is a marble mausoleum located in [[Agra]], [[India]]. The Taj Mahal was built by [[Shah Jahan]] in memory of [[Mumtaz Mahal]].

[[Category:Landmarks]]</text>
    </revision>
  </page>
  <page>
    <title>Paris</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>23</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = Paris
| country = [[France]]
}}
'''Paris''' is the capital of [[France]]. The [[Seine]] flows through Paris. The [[Eiffel Tower]] and the [[Arc de Triomphe]] are located in Paris.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>London</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>24</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = London
| country = [[United Kingdom]]
}}
'''London''' is the capital of the [[United Kingdom]]. The [[River Thames]] flows through London. [[Tower Bridge]] and the [[British Museum]] are located in London.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Berlin</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>25</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = Berlin
| country = [[Germany]]
}}
'''Berlin''' is the capital of [[Germany]]. The [[Spree]] flows through Berlin. The [[Brandenburg Gate]] is located in Berlin.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Rome</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>26</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = Rome
| country = [[Italy]]
}}
'''Rome''' is the capital of [[Italy]]. The [[Tiber]] flows through Rome. The [[Colosseum]] and the [[Trevi Fountain]] are located in Rome.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Barcelona</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>27</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = Barcelona
| country = [[Spain]]
}}
'''Barcelona''' is a city in [[Spain]] and the capital of [[Catalonia]]. Several buildings by [[Antoni Gaudí]] are located in Barcelona.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>New York City</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>28</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = New York City
| country = [[United States]]
}}
'''New York City''' ('''NYC''') is the largest city in the [[United States]]. The census of 2020 counted 8,804,190 people in NYC. The [[Chrysler Building]] is located in New York City.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>France</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>29</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = France
| capital = [[Paris]]
| currency = [[Euro]]
}}
'''France''' is a country in [[Europe]]. The capital of France is [[Paris]], and its currency is the [[euro]]. France borders [[Spain]], [[Italy]] and [[Germany]].

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>Germany</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>30</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = Germany
| capital = [[Berlin]]
| currency = [[Euro]]
}}
'''Germany''' is a country in [[Europe]]. The capital of Germany is [[Berlin]], and its currency is the [[euro]]. Germany borders [[France]] and [[Poland]].

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>Italy</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>31</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = Italy
| capital = [[Rome]]
| currency = [[Euro]]
}}
'''Italy''' is a country in [[Europe]]. The capital of Italy is [[Rome]], and its currency is the [[euro]]. Italy borders [[France]] and [[Austria]].

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>Spain</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>32</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = Spain
| capital = [[Madrid]]
| currency = [[Euro]]
}}
'''Spain''' is a country in [[Europe]]. The capital of Spain is [[Madrid]], and its currency is the [[euro]]. Spain borders [[France]] and [[Portugal]].

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>United Kingdom</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>33</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = United Kingdom
| capital = [[London]]
| currency = [[Pound sterling]]
}}
The '''United Kingdom''' ('''UK''') is a country in [[Europe]]. The capital of the United Kingdom is [[London]]. The currency of the UK is the [[pound sterling]].

{| class="wikitable"
! Part !! Capital
|-
| [[Scotland]] || [[Edinburgh]]
|-
| [[Wales]] || [[Cardiff]]
|}

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>United States</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>34</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox country
| name = United States
| capital = [[Washington, D.C.]]
| currency = [[United States dollar]]
}}
The '''United States''' ('''US''') is a country in [[North America]]. The largest city of the United States is [[New York City]]. The US borders [[Canada]] and [[Mexico]].

[[Category:Countries]]</text>
    </revision>
  </page>
  <page>
    <title>Gustave Eiffel</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>35</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Gustave Eiffel
| birth_date = {{birth date|1832|12|15|df=y}}
| birth_place = [[Dijon]]
| occupation = [[Engineer]]
}}
'''Gustave Eiffel''' (15 December 1832 – 27 December 1923) was a French [[engineer]]. Gustave Eiffel was born in [[Dijon]] and died in [[Paris]]. Eiffel's firm built the [[Eiffel Tower]].

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Antoni Gaudí</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>36</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Antoni Gaudí
| birth_date = {{birth date|1852|6|25|df=y}}
| occupation = [[Architect]]
}}
'''Antoni Gaudí''' (25 June 1852 – 10 June 1926) was a Catalan [[architect]]. Gaudí designed [[Casa Milà]] and the [[Sagrada Família]]. Antoni Gaudí died in [[Barcelona]].

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Jørn Utzon</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>37</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Jørn Utzon
| birth_date = {{birth date|1918|4|9|df=y}}
| birth_place = [[Copenhagen]]
| occupation = [[Architect]]
}}
'''Jørn Utzon''' (9 April 1918 – 29 November 2008) was a Danish [[architect]]. Jørn Utzon was born in [[Copenhagen]]. Utzon designed the [[Sydney Opera House]] and received the [[Pritzker Prize]] in 2003.

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>38</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Marie Curie
| birth_date = {{birth date|1867|11|7|df=y}}
| birth_place = [[Warsaw]]
| occupation = [[Physicist]]
}}
'''Marie Curie''' (7 November 1867 – 4 July 1934) was a [[physicist]] and chemist. Marie Curie was born in [[Warsaw]] and worked in [[Paris]]. With [[Pierre Curie]], Marie Curie discovered [[radium]].

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Alan Turing</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>39</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Alan Turing
| birth_date = {{birth date|1912|6|23|df=y}}
| birth_place = [[London]]
| occupation = [[Mathematician]]
}}
'''Alan Turing''' (23 June 1912 – 7 June 1954) was an English [[mathematician]]. Alan Turing was born in [[London]]. Turing studied at the [[University of Cambridge]].

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Claude Monet</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>40</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Claude Monet
| birth_date = {{birth date|1840|11|14|df=y}}
| birth_place = [[Paris]]
| occupation = [[Painter]]
}}
'''Claude Monet''' (14 November 1840 – 5 December 1926) was a French [[painter]]. Claude Monet was born in [[Paris]] and died in [[Giverny]]. Monet painted the [[Palace of Westminster]] many times.

[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>River Thames</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>41</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox river
| name = River Thames
| mouth = [[North Sea]]
}}
The '''River Thames''' is a river in [[England]]. The River Thames flows through [[Oxford]] and [[London]] to the [[North Sea]].

[[Category:Rivers]]</text>
    </revision>
  </page>
  <page>
    <title>UK</title>
    <ns>0</ns>
    <id>42</id>
    <redirect title="United Kingdom" />
    <revision>
      <id>42</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United Kingdom]]</text>
    </revision>
  </page>
  <page>
    <title>USA</title>
    <ns>0</ns>
    <id>43</id>
    <redirect title="United States" />
    <revision>
      <id>43</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision>
  </page>
  <page>
    <title>NYC</title>
    <ns>0</ns>
    <id>44</id>
    <redirect title="New York City" />
    <revision>
      <id>44</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[New York City]]</text>
    </revision>
  </page>
  <page>
    <title>MoMA</title>
    <ns>0</ns>
    <id>45</id>
    <redirect title="Museum of Modern Art" />
    <revision>
      <id>45</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Museum of Modern Art]]</text>
    </revision>
  </page>
  <page>
    <title>Gaudí</title>
    <ns>0</ns>
    <id>46</id>
    <redirect title="Antoni Gaudí" />
    <revision>
      <id>46</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Antoni Gaudí]]</text>
    </revision>
  </page>
  <page>
    <title>Thames</title>
    <ns>0</ns>
    <id>47</id>
    <redirect title="River Thames" />
    <revision>
      <id>47</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[River Thames]]</text>
    </revision>
  </page>
  <page>
    <title>La Pedrera</title>
    <ns>0</ns>
    <id>48</id>
    <redirect title="Casa Milà" />
    <revision>
      <id>48</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Casa Milà]]</text>
    </revision>
  </page>
  <page>
    <title>Category:Landmarks</title>
    <ns>14</ns>
    <id>49</id>
    <revision>
      <id>49</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">Well-known buildings, bridges and monuments.</text>
    </revision>
  </page>
</mediawiki>
