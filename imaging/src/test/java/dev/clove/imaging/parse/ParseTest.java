package dev.clove.imaging.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.clove.imaging.Colour;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParseTest {
  private static final String SQUARE = "color crop width=4 height=4 ";

  @TempDir Path folder;

  private Graph xml(String text) throws IOException {
    return Graph.read(Files.writeString(folder.resolve("g.xml"), text));
  }

  private static void refused(String chain, String... words) {
    assertThatThrownBy(() -> Graph.parse(chain))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void aPastedChainMayHaveSpacesThatDoNotBreak() {
    assertThat(Chain.words("crop\u00a0width=4")).containsExactly("crop", "width=4");
  }

  @Test
  void aLongRunOfBracketsOrDigitsIsRefusedCleanly() {
    refused(SQUARE + "]".repeat(100_000), "a ] has no aux=[");
    refused(SQUARE + "x=" + "1".repeat(100_000) + "q", "crop x");
  }

  @Test
  void aWholeChainMayBeQuoted() {
    assertThat(Graph.parse(List.of(SQUARE)).bounds()).isEqualTo(new Region(0, 0, 4, 4));
  }

  @Test
  void auxNestsAndItsBracketsMayTouch() {
    for (String rest :
        List.of(
            "id=a over aux=[ ref=a over aux=[ ref=a translate y=5 ] translate x=3 ] translate x=1",
            "id=a svg:src-over aux=[ref=a over aux=[ref=a gegl:translate y=5] translate x=3] translate x=1")) {
      assertThat(Graph.parse(SQUARE + rest).bounds()).isEqualTo(new Region(1, 0, 7, 9));
    }
  }

  @Test
  void aPropertyMayFollowAnIdOrAnAux() {
    assertThat(
            Graph.parse("color crop id=a width=2 aux=[ color ] height=3 reset_origin=TRUE x=5")
                .bounds())
        .isEqualTo(new Region(0, 0, 2, 3));
  }

  @Test
  void quotesParenthesesAndBracketsStayInValues() {
    assertThat(
            Graph.parse(
                    "load path='my $1 photo.png' over aux=[ load path=b[1] ] over aux=[color value=rgb(1, 0, 0)]")
                .files())
        .containsExactly(Path.of("my $1 photo.png"), Path.of("b[1]"));
  }

  @Test
  void mistakesInAChainAreNamed() {
    refused("", "empty");
    refused("chekerboard", "did you mean 'checkerboard'");
    refused("checkerboard colour1=red", "did you mean 'color1'");
    refused("vignette", "choose from add, box-blur");
    refused("color gaussian-blur radius=3", "choose from std-dev-x, std-dev-y");
    refused("checkerboard x=0", "checkerboard x", "at least 1");
    refused("checkerboard x=1.5", "an integer");
    refused("color opacity value=NaN", "a number");
    refused("color value=reed", "not a colour");
    refused("opacity", "needs an input");
    refused("x=1", "must follow an operation");
    refused("color over aux=[ color", "no ]");
    refused("color ]", "no aux=[");
    refused("color translate aux=[ color ]", "takes no aux");
    refused("color id=base over aux=[ ref=bass ]", "did you mean 'base'");
    refused("color over id=a aux=[ ref=a ]", "feeds itself");
    refused("load path='a.png", "not closed");
  }

  @Test
  void coloursAreLinearOrSrgbByTheirNotation() {
    assertThat(Colour.parse("rgb(0.5, 0.5, 0.5)")).isEqualTo(new Colour(0.5f, 0.5f, 0.5f, 1));
    assertThat(Colour.parse("#808080").red()).isCloseTo(0.2159f, within(1e-4f));
    assertThat(Colour.parse("#F008")).isEqualTo(new Colour(1, 0, 0, 0x88 / 255f));
    assertThat(Colour.parse(Colour.parse("teal").toString())).isEqualTo(Colour.parse("#008080"));
  }

  @Test
  void inXmlTheFirstSiblingIsTheLastStepAndChildrenFeedAux() throws IOException {
    Graph graph =
        xml(
            """
            \uFEFF<?xml version='1.0' encoding='UTF-8'?>
            <!DOCTYPE gegl SYSTEM "absent.dtd">
            <gegl>
              <gegl:translate x='1'/>
              <node operation='gegl:over'>
                <node operation='gegl:translate'><params><param name='y'> 5 </param></params></node>
                <clone ref='square'/>
              </node>
              <node operation='gegl:crop' id='square' width='4' height='4'/>
              <node operation='gegl:color'/>
            </gegl>
            """);
    assertThat(graph.bounds()).isEqualTo(new Region(1, 0, 4, 9));
  }

  @Test
  void mistakesInXmlGiveTheirLine() {
    assertThatThrownBy(() -> xml("<gegl>\n<gegl:colr/></gegl>"))
        .hasMessageContainingAll("g.xml:2", "'color'");
    assertThatThrownBy(() -> xml("<gegl>\n\n<gegl:color>")).hasMessageContaining("g.xml:3");
    assertThatThrownBy(() -> xml("<gegl/>")).hasMessageContaining("no nodes");
    assertThatThrownBy(() -> xml("<gegl><gegl:opacity id='a'/><clone ref='a'/></gegl>"))
        .hasMessageContaining("feeds itself");
  }

  @Test
  void xmlLoadsNoExternalEntity() throws IOException {
    Path other = Files.writeString(folder.resolve("colour.txt"), "red");
    String graph =
        "<!DOCTYPE gegl [<!ENTITY e SYSTEM '%s'>]><gegl><gegl:color><param name='value'>&e;</param></gegl:color></gegl>"
            .formatted(other.toUri());
    assertThatThrownBy(() -> xml(graph)).hasMessageContaining("external entity");
  }
}
