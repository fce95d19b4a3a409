package dev.assay.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.engine.Rows;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers, comments, totals and further tables. In these files a slash ends a line. */
class LayoutTest extends InFolder {
  private Rows read(String text) {
    write("t.csv", text.replace('/', '\n') + "\n");
    return assay.sql("SELECT * FROM `t.csv`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          ,2025,,2026,/site,in,out,in,out/a,1,2,3,4/b,5,6,7,8            ! site,2025 in,2025 out,2026 in,2026 out ! 2
          site,Sold,,,/,shop,,web,/,n,kg,n,kg/a,1,2,3,4/b,5,6,7,8        ! site,Sold shop n,Sold shop kg,Sold web n,Sold web kg ! 2
          Price,Close,High/Ticker,AB,AB/Date,,/2026-01-01,1.5,2/2026-01-02,1.6,3 ! Price Ticker Date,Close AB,High AB ! 2
          day,rain,wind/,mm,(knots)/2026-01-01,1.5,12/2026-01-02,0,7     ! day,rain,wind ! 2
          0,1,2/0.5,7,3/1.5,2,9 ! 0,1,2 ! 2
          1,2,3,4/7,1,9,3 ! column_1,column_2,column_3,column_4 ! 2
          a,a,n/x,y,absent/z,w,1/u,v,2 ! a,a_2,n ! 3
          'a, b/1, x/2,"y, z"' ! a,b ! 2
          k,a,b,c/1,2,3,4/x,7,8,9/y,1,5,2 ! k,a,b,c ! 2
          k,a,b/(1),(2),(3)/x,7,8/y,1,5 ! k,a,b ! 2
          Key,RB/Date,Price/2026-01-01,1/2026-01-02,2/2026-01-03,3 ! Key Date,RB Price ! 3
          acct,6200000000001230,kind,debit,/no,day,what,in,out/1,2026-01-01,a,1,2/2,2026-01-02,b,3,4 ! no,day,what,in,out ! 2
          k,a,b,c/x,1,2,3/y,4,5,6/7 The figures for this state were not sent in time,,, ! k,a,b,c ! 2
          need,(All)//Sum of n,Column Labels/Row Labels,201516,201617,201718,201819/a,1,5,3,9/b,4,4,2,1/Grand Total,5,9,5,10 ! Row Labels,201516,201617,201718,201819 ! 2
          year,trees,area/Notes,(Note 2),(Note 2)/Units,Trees,Hectares/2010-11,5,6/2011-12,7,8/2012-13,9,1 ! year,trees,area ! 3
          k,a,b,c,d/x,1,2,3,9/y,4,5,6,1//Footnotes:/1,North/Next update,2019/Rounding,5 ! k,a,b,c,d ! 2
          ' , /k,n/a,1/b,2' ! k,n ! 2
          old,TRUE//Count of n,Column Labels/Row Labels,1,2,3,4,Pass,Grand Total/a,1,2,3,4,,10/b,4,1,2,1,,8/c,1,1,1,1,2,6 ! Row Labels,1,2,3,4,Pass,Grand Total ! 3
          Source,WDI//Updated,2023//land,code,x,y,z/a,A,1,2,3/b,B,4,5,6/Data,WDI//Updated,2023//land,code,x,y,z/c,C,1,2,3/d,D,4,5,7 ! land,code,x,y,z ! 4
          ,All,Fuel,,,None//,,oil,gas,wood,/a,9,1,2,3,3/b,8,4,1,2,1/c,7,1,1,1,4 ! column_1,All,Fuel oil,Fuel gas,Fuel wood,None ! 3
          name,city/Ann,York/Bob,Leeds//item,colour,size/tea,green,big/rum,brown,small ! name,city ! 2
          site,2025,2025,2026,2026/,n,kg,n,kg/a,1,2.5,3,4.5/b,5,6.5,7,8.5 ! site,2025 n,2025 kg,2026 n,2026 kg ! 2
          a,b/1,2/-- end of report -- ! a,b ! 1
          k,a,b,c/x,1,2,3/y,4,5,6/z,7,8,8/End of worksheet,,, ! k,a,b,c ! 3
          land,2019,2020/UK,1500,2500/FR,1700,2400                       ! land,2019,2020 ! 2
          ,a,b/x,NA,NA/y,1,2/z,3,4                                       ! column_1,a,b ! 3
          name,score/Bob,absent/Al,5/Cy,6/Di,7/Ed,8                      ! name,score ! 5
          a1@example.org,Ann/b2@example.org,Bob                          ! column_1,column_2 ! 2
          AB-1001,Ann/AB-1002,Bob/CD-2003,Cy                             ! column_1,column_2 ! 3
          red,Ann/blue,Bob/red,Cy/red,Di                                 ! column_1,column_2 ! 4
          2026-01-01,tea,1.50                                            ! column_1,column_2,column_3 ! 1
          Title,Prices/CDID,X1/Unit,index/Release,soon/Notes,none/1990,1.5/1991,1.7/1992,1.8/1993,2/1994,2.1 ! Title,Prices ! 5
          IBAN,DE12/Bank,Ours/Balance,12.50//day,what,paid/2026-01-01,a,1/2026-01-02,b,2 ! day,what,paid ! 2
          '# id,name/1,a/# a remark, too/2,b'                            ! # id,name ! 2
          'tag,n/#red,1/#1,2/#N A,3'                                     ! tag,n ! 3
          k,n/a,1/b,2/Subtotal,3/c,4/d,5/Subtotal,9/Grand total,12       ! k,n ! 4
          k,n,m/a,1,10/b,2,20/Total,3,31                                 ! k,n,m ! 3
          id,amount,refund/1,10.00,0/2,25.00,1/3,40.00,0/,900.00,1       ! id,amount,refund ! 4
          in,out/Up (2009),2009 - Up/It (2017),2017 - It/1917 (2019),2019 - 1917/Her (or not) in (2013), ! in,out ! 4
          in,out/Total: 5 USD,5.00/Total: 9 EUR,9.10/Total: 0 JPY,       ! in,out ! 3
          ,,,Total/,,Full-time,Part-time/,Full-time,pay,and casual/state,staff,dollars,staff/a,10,200,12/b,11,230,13/c,9,190,15 ! state,Full-time staff,Full-time pay dollars,Total Part-time and casual staff ! 3
          Jobs//,Public,/,Central,Local//,G1,G2/1999,2316,2742/2000,2353,2777/2001,2430,2778 ! column_1,Public Central G1,Public Local G2 ! 3
          code,people,change,density/,2019,2010-2019,2019/1,1981,8.6,250.4/2,1230,1.5,2040/3,2750,4.5,90.5 ! code,people 2019,change 2010-2019,density 2019 ! 3
          Kennung,Name,Zahl/AREA_ID,AREA_NM,N/11,a,5/12,b,6/13,c,9/14,d,1 ! Kennung AREA_ID,Name AREA_NM,Zahl N ! 4
          land,pupils,students/#country+name,#affected+pupils,#affected+students/a,5,6/b,7,8/c,1,2 ! land,pupils,students ! 3
          Income/#,item,sum/1,tax,5/2,fees,7/3,rent,9 ! #,item,sum ! 3
          Prices//TIME,2013,2014,2015/GEO (Labels),,,/Spain,1.5,0.2,0.6/Italy,1.2,0.2,0.1/Malta,1,0.8,1.2 ! TIME GEO (Labels),2013,2014,2015 ! 3
          Prices//,2013,2014,2015/North,,,/York,1.5,0.2,0.6/Hull,1.2,0.2,0.1/South,,,/Bath,1,0.8,1.2 ! column_1,2013,2014,2015 ! 5
          label,Textiles,code/idBank,010537323,/Updated,2023-04-05,/Period,,/2023-02,94.9,A/2023-01,95.9,A/2022-12,96.1,A/2022-11,97.5,A/2022-10,9,A/2022-09,9,A/2022-08,9,A/2022-07,9,A/2022-06,9,A/2022-05,9,A ! label,Textiles,code ! 10
          rate,Jan,Feb,Mar/,Percent,,/bank,0.5,0.5,0.75/prime,2.45,2.45,2.7/bond,1,1.1,1.3 ! rate,Jan,Feb,Mar ! 3
          offence,line,all,fined,jailed/A,1,2,3,4/Theft of goods,1,90,50,40/Fraud,2,30,10,20/Arson,3,9,2,7 ! offence,line,all,fined,jailed ! 3
          Monthly gold prices in dollars from the fixing in London,/2020-01-14,35.2/2020-02-14,35.4/2020-03-14,36 ! column_1,column_2 ! 3
          k,a,b,c,d/x,1,2,3,9/y,4,5,6,1/z,7,8,8,2/Data are from the survey.,,,,Les données viennent de l'enquête./Second line,,,,Deuxième ligne ! k,a,b,c,d ! 3
          k,a,b,c/x,1,2,3/y,4,5,6/z,7,8,8/Korea Dem. People's Rep.,,, ! k,a,b,c ! 4
          k,a,b,c/x,1,2,3/y,4,5,6/z,7,8,8//Symbol legend:/..,not available/E,use with caution/F,unreliable/p,preliminary/r,revised ! k,a,b,c ! 3
          North,2017-01-01,2017-02-01,2017-03-01/food,1.3,2.5,2.4/rent,1.1,1.8,3.5/fuel,2,1,3//South,2017-01-01,2017-02-01,2017-03-01/food,1.8,1.7,2.2/rent,1,2,3 ! North,2017-01-01,2017-02-01,2017-03-01 ! 3
          Dataset:,Jobs/Unit:,Thousands//land,a,b/x,10,20/y,30,40/z,5,9//Dataset:,Jobs/Unit:,Per cent//land,a,b/x,1.5,2.5/y,3.5,4.5 ! land,a,b ! 3
          Dataset:,Jobs/Day:,2026-01-01//land,a,b/x,10,20/y,30,40/z,5,9//Dataset:,Jobs/Day:,2026-01-02//land,a,b/x,1.5,2.5/y,3.5,4.5 ! land,a,b ! 5
          key,value,help/url,here,The address/map,1,Shows the map/tree,0,Shows the tree/logo,mine,The logo//title,Plans,The title/year,2025,The first year/hint,None,The hint ! key,value,help ! 7
          日期,件数,金额/2026-01-01,1,10/2026-01-02,2,20/2026-01-03,4,35/合 计：,7,65 ! 日期,件数,金额 ! 3
          day,n,paid/2026-01-01,1,10/2026-01-02,2,20/2026-01-03,4,35/Cyfanswm,7,65 ! day,n,paid ! 3
          k,n/a,1/b,2/Total,9/c,4/d,5/Total,9/e,1/f,1/Total,2 ! k,n ! 7
          day,loans,bonds,shares,both/1,2,3,4,5 = 3 + 4/2026-01-01,9,1,2,3/2026-01-02,8,2,2,4/2026-01-03,7,5,1,6 ! day,loans,bonds,shares,both ! 3
          ,,Jobs,,Percentiles,,/place,code,count,median,10,20,25/York,E1,40,9.5,5.5,6.5,7/Hull,E2,50,8.5,5,6,6.5/Bath,E3,30,9.9,6,7,7.5 ! place,code,Jobs count,Jobs median,Percentiles 10,Percentiles 20,Percentiles 25 ! 3
          People//,,2019/0114,Väsby,46786/0115,Vallentuna,34090/0117,Täby,45574 ! column_1,column_2,2019 ! 3
          Prices/,oil,gas,coal/,($),($),($)/,OIL,GAS,COAL/a,1.6,0.1,9/b,1.7,0.2,8/c,1.8,0.3,7 ! column_1,oil,gas,coal ! 3
          ,,Culture,Culture/,,Food,Museums/state,city,,/MO,York,good,poor/SD,Hull,poor,good ! state,city,Culture Food,Culture Museums ! 2
          Balance at end,,,+310.11/day,what,out,in/2026-01-01,a,1,/2026-01-02,b,2,/2026-01-03,c,,4 ! day,what,out,in ! 3
          Summary,,Amount/Beginning balance as of 1 May,,10/Total credits,,5/Ending balance as of 3 May,,15//day,what,paid,left/2026-05-01,a,2,12/2026-05-02,b,3,15 ! day,what,paid,left ! 2
          '#,name,town/1,Ann,York/2,Bob,Hull' ! #,name,town ! 2
          Accounts//REVENUE,/fees,480/COSTS,/rent,20/STAFF,/pay,90/OTHER,/tea,1 ! column_1,column_2 ! 8
          Lots of,,,/or,more,,notes/Name,Kids,Age,Alive/Al,2,69,true/Bo,0,60,true/Cy,1,53,false/Di,3,41,true/Some,,,/,,more,notes ! Name,Kids,Age,Alive ! 4
          town,use,cap/York,a,b/Hull,c,d/r : revised figures,,/Source: the census,, ! town,use,cap ! 2
          Plants/name,kind,size/a,gas,5/b,gas,7/c,oil,9/d,oil,1//For footnotes see the end/Power plants in the land (continued)//name,kind,size/e,gas,3/f,oil,4 ! name,kind,size ! 6
          year,area,rate/2015,Rural,/2015,Total,/2016,Rural,4.1/2016,Total,9.9/2017,Rural,4/2017,Urban,14.9 ! year,area,rate ! 6
          town,votes,all,share/a,206,582,0.4/b,71,166,0.4/c,54,103,0.5/Totals,331,851,0.38895 ! town,votes,all,share ! 3
          crop,size,farms/Wheat,small,5/,large,7/,Total,12/,Average area,69.2/Oats,small,2/,large,4/,Total,6/,Average area,10.5 ! crop,size,farms ! 6
          '# Prices, by year/#/2012,2.3/2013,1.6/2014,0.2' ! column_1,column_2 ! 3
          NA/0.84/0.85/0.86 ! column_1 ! 4
          income,Low,,High,/home,family,single,family,single/postcode/a,1,2,3,4/b,5,6,7,8/c,9,1,2,3 ! income home postcode,Low family,Low single,High family,High single ! 3
          region,Men,Men/,n,%/---,,/a,1,2.5/b,5,6.5/c,9,1.5 ! region,Men n,Men % ! 3
          Opening,USD 513.89,,,/Closing,USD 518.09,,,/day,what,unit,paid,unit/2026-01-01,a,USD,1,USD/2026-01-02,b,USD,2,USD ! day,what,unit,paid,unit_2 ! 2
          k,n,m/a,1,10/b,2,20/c,4,40/total_revenue,7,70 ! k,n,m ! 3
          tax,a,b,c,d/x,10.4,20.4,30.4,0.3/y,11.4,21.4,31.4,0.4/z,12.4,22.4,32.4,0.6/Total,34.2,64.2,94.2,1.4 ! tax,a,b,c,d ! 3
          ,,1962,1963,1964/,Description,,,/Defence,,52,53,54/Health,,50,51,57/Energy,,6,5,9 ! column_1,Description,1962,1963,1964 ! 3
          index,close,change,sign/a,126.6,0.5,up/b,112.5,2.4,up/c,216.1,0.3,down/d,131.7,0.6,up/market,value,shares/e,5,6/f,7,8 ! index,close,change,sign ! 4
          grade,n/low,5/mid,7/top,9//grade,People,,Firms,/,n,tax,n,tax/low,1,2,3,4/mid,5,6,7,8 ! grade,n ! 3
          ,voters,,1599,/,blank,,21,/region,code,town,a,b/x,1,York,136,11/y,2,Hull,77,10/z,3,Bath,5,9 ! region,code,town,a,b ! 3
          0,1,2,3,4,5,6/fund,Jul,Aug,Sep,Oct,Nov,Dec/a,9,1.5,2,3,4,8/b,7,2.5,2,9,1,3/c,1,1,2,9,1,3/d,5,2,2,9,1,3 ! fund,Jul,Aug,Sep,Oct,Nov,Dec ! 4
          Rents,Unnamed: 1,Unnamed: 2/,,£/region,old,new/a,52.9,55.2/b,48.2,50.1/c,44.1,45.7 ! region,old,new ! 3
          ,,1962,1963,1964/group,item,,,/a,b,52,53,54/c,d,50,51,57/e,f,6,5,9 ! group,item,1962,1963,1964 ! 3
          year,2020,//,share,number/a,35.5,150/b,16.9,71/c,6.9,29 ! column_1,share,number ! 3
          region,asked,given,come,left/Column,1,2,3,4/Central lands,90,50,40,7/North,30,10,20,9/South,9,2,7,1 ! region,asked,given,come,left ! 3
          Full,Chance,Chance,Still,/years,of,of,alive,/of,death,life,then,Years/age,q,p,l,e/0,0.1,0.9,1000,78.5/1,0.2,0.8,900,77.5/2,0.3,0.7,720,76.5 ! Full years of age,Chance of death q,Chance of life p,Still alive then l,Years e ! 3
          k,n/a,1/b,2//c,3                                               ! k,n ! 3
          k,n/a,1/b,2/Total rows,2                                       ! k,n ! 2
          """)
  void theTableIsFound(String text, String names, int rows) {
    Rows found = read(text);
    assertThat(found.schema().names()).containsExactly(names.split(","));
    assertThat(found.size()).isEqualTo(rows);
  }

  @Test
  void notesWithCommasAreNoTable() {
    Reading reading =
        profileOf(
                "t.csv",
                "id,n,m\n1,2,3\n2,3,4\n\nNotes:\nPrices include VAT, where due, at 20%.\nWrite to us, or call us up, today, please.\n")
            .reading();
    assertThat(reading.setAside())
        .map(SetAside::reason)
        .containsExactly("footer", "footer", "footer");
  }

  @Test
  void notesDoNotOutvoteTheDelimiterOfAShorterTable() {
    write(
        "t.csv",
        "People\n"
            + Fixtures.csv("state,people", 12, i -> "s" + i + "," + (100 + i))
            + "\nNotes\n"
            + "These estimates were revised after the census.\n".repeat(30));
    assertThat(lines("SELECT COUNT(*), MAX(people) FROM `t.csv`")).containsExactly("12|111");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\0",
        "\0\0\0",
        "\u001a",
        "Extracted on 24 February at noon",
        "Extraction du 24.02.2015 à 14h00"
      })
  void whatFollowsTheLastLineEndNeedNotBeARowThatWasCutOff(String end) {
    write("t.csv", Fixtures.csv("name,party,place,amount", 90, i -> "n" + i + ",p,q,2") + end);
    assertThat(lines("SELECT SUM(amount) FROM `t.csv`")).containsExactly("180");
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 150_000})
  void aLastRowWithHardlyACellIsKeptAndNamed(int rows) {
    Profile profile =
        profileOf("t.csv", Fixtures.csv("unit,payee,paid", rows, i -> "u,p," + i) + "RE,,\n");
    assertThat(profile.rows()).isEqualTo(rows + 1);
    assertThat(profile.reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.ODD_ROW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "no,place,day,hurt,cars/3,,,4,5/1,York,Mon,1,2/2,Hull,Tue,1,1/3,Bath,Wed,2,2/4,Ely,Sun,0,1",
        "day,gdp,jobs/transform,5,1/2026-01-01,68,43/2026-04-01,69,44/2026-07-01,70,45/2026-10-01,71,47",
        "k,n,m/a,1,1/b,1,1/c,1,1/d,1,1/e,1,1/f,1,1/g,1,1/h,1,1/i,1,1/Total civil,7,4/Total outlays,8,5"
      })
  void aRowThatMaySumUpOthersIsNeverSilent(String text) {
    assertThat(profileOf("t.csv", text.replace('/', '\n') + "\n").reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.UNBALANCED_TOTAL);
  }

  @Test
  void freeAnswersAreNoNotes() {
    String answer = "The staff were friendly and the rooms were clean but the queue was long.";
    write(
        "t.csv",
        Fixtures.csv(
            "opinion,mood,score",
            70,
            i -> i < 30 ? "Good,glad," + i : i < 33 ? "Fine,," : answer + ",,"));
    assertThat(lines("SELECT COUNT(*) FROM `t.csv`")).containsExactly("70");
  }

  @Test
  void theBlankLinesOfALetterheadAreNoFinding() {
    Reading reading =
        profileOf(
                "t.csv",
                "Bank\n\n\nAccount:,12\n\n\nPeriod:,May\n\n\nday,paid\n2026-05-01,3\n\n\nSource: the bank\n\n")
            .reading();
    assertThat(reading.blankLines()).hasValue(9);
    assertThat(reading.doubts()).isEmpty();
  }

  @Test
  void aFirstLineWithAnOpenQuoteIsDamagedAndNoTitle() {
    assertThatThrownBy(() -> read("1,\"tea,2.5/2,rum,3.5/3,gin,4.5"))
        .hasMessageContainingAll("t.csv:1", "never closed");
  }

  @Test
  void aCarriageReturnMayEndAQuotedCell() {
    assertThat(Fixtures.lines(read("a,b/1,\"x\r\"/2,y"))).containsExactly("1|x\r", "2|y");
  }

  @Test
  void theHeightOfAHeaderCanBeGiven() {
    assay.readFilesWith(ReadOptions.of(Map.of("header-rows", 2)));
    assertThat(read("first,last/name,name/Ann,Lee").schema().names())
        .containsExactly("first name", "last name");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 150_000})
  void ofSeveralTablesTheFirstIsReadAndAnOptionChooses(int rows) {
    write(
        "t.csv",
        Fixtures.csv("item,sold", rows, i -> "item" + i + ",2")
            + "\nregion,staff\n"
            + "North,4\n".repeat(9));
    assertThat(lines("SELECT SUM(sold) FROM `t.csv`")).containsExactly(String.valueOf(rows * 2));
    assertThat(assay.profile("t.csv").findings()).map(Finding::id).contains("other_tables");
    assay.readFilesWith(ReadOptions.of(Map.of("table-number", 2)));
    assertThat(lines("SELECT SUM(staff) FROM `t.csv`")).containsExactly("36");
    assay.readFilesWith(ReadOptions.of(Map.of("table-number", 3)));
    assertThatThrownBy(() -> rowsOf("t.csv")).hasMessageContaining("holds 2 tables");
  }

  @ParameterizedTest
  @ValueSource(strings = {"# a remark", "# a remark, with a comma", ",", "n,note"})
  void whatIsNoRowDeepInALargeFileIsNoRow(String line) {
    write("t.csv", Fixtures.csv("n,note", 150_000, i -> i == 100_001 ? line : "1,plain"));
    assertThat(lines("SELECT COUNT(*) FROM `t.csv`")).containsExactly("149999");
  }

  @Test
  void whatWasNotReadIsAFinding() {
    write("t.csv", "k,n\na,1\nb,2,2\nc,x\nd,\n" + ",\n".repeat(6) + "e,1.5\nTotal,9\n");
    Profile profile =
        assay.profile(
            assay.source("t.csv").withOptions(ReadOptions.of(Map.of("types", "n=INT64"))),
            ProfileOptions.DEFAULT);
    assertThat(profile.findings())
        .map(finding -> finding.id() + " " + finding.rows())
        .contains("damaged_lines 1", "unreadable:n 2", "blank_lines 6", "unbalanced_total 1");
  }

  @Test
  void aCheckWarnsOfWhatWasNotRead() {
    write(
        "t.csv", "k,n\na,1\n" + ",\n".repeat(6) + "b,2\nTotal,4\n\nsite,staff\nNorth,4\nSouth,5\n");
    Verdict verdict =
        assay.check(write("c.yaml", "{assay: 1, source: t.csv, purpose: p, key: [k]}"));
    assertThat(verdict.isFit()).isTrue();
    assertThat(verdict.reasons())
        .map(Reason::id)
        .containsExactlyInAnyOrder("blank_lines", "other_tables", "unbalanced_total");
  }

  /** Cells that sound like names, units, totals or notes, in a file that has nothing but rows. */
  @Test
  void aPlainFileLosesNoRow() throws IOException {
    List<String> failures = new ArrayList<>();
    try (Scratch scratch = new Scratch()) {
      Sources sources =
          new Sources(new Locations(scratch, path -> path, System.in), scratch, () -> null);
      for (int seed = 0; seed < Integer.getInteger("layouts", 1000); seed++) {
        String text = plainFile(new Random(seed * 0x9e3779b97f4a7c15L));
        Source source = sources.open(SourceSpec.of(write("t.csv", text)));
        if (source.estimatedRows() != text.lines().count() - 1
            || !text.startsWith(String.join(",", source.table().schema().names()) + "\n")) {
          failures.add(text.replace('\n', '/'));
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  private static String plainFile(Random random) {
    List<String> odd =
        List.of(
            "",
            "",
            "unknown",
            "n/a",
            "pending",
            "Total: 5 USD",
            "Source",
            "Report",
            "kg",
            "1999 - Up",
            "1-2",
            "The rest of the story",
            "2020",
            "x",
            "Sum of parts",
            "#4",
            "-");
    int[] kinds = random.ints(2 + random.nextInt(4), 0, 4).toArray();
    int oddness = 2 + random.nextInt(8);
    return Fixtures.csv(
        IntStream.range(0, kinds.length)
            .mapToObj(i -> "name" + (char) ('a' + i))
            .collect(joining(",")),
        1 + random.nextInt(12),
        row ->
            IntStream.range(0, kinds.length)
                .mapToObj(
                    i ->
                        i > 0 && random.nextInt(oddness) == 0
                            ? odd.get(random.nextInt(odd.size()))
                            : List.of(
                                    "word" + (char) ('a' + row),
                                    "" + random.nextInt(5000),
                                    row + ".5",
                                    "2026-01-" + (10 + row))
                                .get(kinds[i]))
                .collect(joining(",")));
  }

  @Test
  void aSpreadsheetsNumbersForDaysAreAFinding() {
    assertThat(
            profileOf(
                    "t.csv",
                    Fixtures.csv("order_date,salary", 9, i -> (46_023 + i) + "," + (46_023 + i)))
                .findings())
        .filteredOn(finding -> finding.kind() == FindingKind.SERIAL_DATES)
        .map(Finding::column)
        .containsExactly("order_date");
  }

  @Test
  void aFirstRowThatCountsUpwardsIsData() {
    write("t.csv", ",w,x,y,z,note\n0,1,2,3,4,first\n1,5,6,7,8,second\n2,9,10,11,12,third\n");
    assertThat(lines("SELECT COUNT(*), SUM(w) FROM `t.csv`")).containsExactly("3|15");
  }
}
